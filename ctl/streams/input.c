#include "input.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

/* Turns CR and CRLF into LF from that place on. A CR ends its line at once, since its writer may be
 * waiting for the answer, so the LF may come with the next read. */
static void unify_line_ends(GString *bytes, gsize from)
{
    static gboolean follows_cr;
    gsize kept = from;

    for (gsize i = from; i < bytes->len; i++) {
        const char byte = bytes->str[i];

        if (byte != '\n' || !follows_cr)
            bytes->str[kept++] = (char)(byte == '\r' ? '\n' : byte);
        follows_cr = byte == '\r';
    }
    g_string_truncate(bytes, kept);
}

gboolean input_fill(LineBuffer *input, GError **error)
{
    const gsize known = line_buffer_size(input);

    poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, -1);
    line_buffer_fill(input, STDIN_FILENO);
    if (input->bytes)
        unify_line_ends(input->bytes, input->start + known);
    return input->error == 0 ||
           fail(error, FAILURE_FILE, "cannot read standard input: %s", g_strerror(input->error));
}

gboolean input_read_more(LineBuffer *input, GError **error)
{
    if (line_buffer_size(input) > MIB)
        return fail(error, FAILURE_LIMIT, "the line is over the limit of 1 MiB");
    return input_fill(input, error);
}

gboolean input_is_ready(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

char *input_take(LineBuffer *input, gsize *length)
{
    static const char mark[] = "\xef\xbb\xbf";
    char *line = line_buffer_take(input, length);

    if (!line || !g_str_has_prefix(line, mark))
        return line;
    *length -= strlen(mark);
    return line + strlen(mark);
}

gboolean input_read_line(LineBuffer *input, char **line, GError **error)
{
    gsize length = 0;

    while (!line_buffer_has_line(input) && !input->ended)
        if (!input_read_more(input, error))
            return FALSE;
    *line = input_take(input, &length);
    if (*line && strlen(*line) != length)
        return fail(error, FAILURE_FILE, "found a NUL byte; standard input must be UTF-8 text");
    return TRUE;
}
