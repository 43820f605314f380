#include "linebuffer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024,
};

void line_buffer_clear(LineBuffer *buffer)
{
    if (buffer->bytes)
        g_string_free(buffer->bytes, TRUE);
    *buffer = (LineBuffer){.ended = buffer->ended, .error = buffer->error};
}

void line_buffer_fill(LineBuffer *buffer, int fd)
{
    char chunk[READ_SIZE];
    const gssize length = read(fd, chunk, sizeof chunk);

    if (length <= 0) {
        buffer->ended = length == 0 || (errno != EAGAIN && errno != EINTR);
        buffer->error = length < 0 && buffer->ended ? errno : 0;
        return;
    }
    if (!buffer->bytes)
        buffer->bytes = g_string_sized_new(length);
    g_string_erase(buffer->bytes, 0, (gssize)buffer->start);
    g_string_append_len(buffer->bytes, chunk, length);
    buffer->searched -= buffer->start;
    buffer->start = 0;
}

gboolean line_buffer_has_line(LineBuffer *buffer)
{
    if (line_buffer_size(buffer) == 0)
        return FALSE;

    const GString *bytes = buffer->bytes;
    const char *newline =
        memchr(bytes->str + buffer->searched, '\n', bytes->len - buffer->searched);
    buffer->searched = newline ? (gsize)(newline - bytes->str) : bytes->len;
    return newline || buffer->ended;
}

const char *line_buffer_peek(LineBuffer *buffer, gsize *length)
{
    if (!line_buffer_has_line(buffer))
        return NULL;
    *length = buffer->searched - buffer->start;
    return buffer->bytes->str + buffer->start;
}

char *line_buffer_take(LineBuffer *buffer, gsize *length)
{
    char *line = (char *)line_buffer_peek(buffer, length);

    if (!line)
        return NULL;
    line[*length] = '\0';
    buffer->start = buffer->searched = MIN(buffer->searched + 1, buffer->bytes->len);
    return line;
}

gsize line_buffer_size(const LineBuffer *buffer)
{
    return buffer->bytes ? buffer->bytes->len - buffer->start : 0;
}

void line_buffer_trim(LineBuffer *buffer)
{
    if (line_buffer_size(buffer) == 0)
        line_buffer_clear(buffer);
}
