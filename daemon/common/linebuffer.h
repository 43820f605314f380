/* Cuts what is read from a descriptor into lines. It holds no memory while it is empty. */
#pragma once

#include <glib.h>

/* Starts as zero. */
typedef struct {
    GString *bytes;
    gsize start;    /* of the first line not yet taken */
    gsize searched; /* up to here there is no newline */
    gboolean ended; /* the descriptor gave end of file, or an error */
    int error;      /* its errno, or 0 */
} LineBuffer;

void line_buffer_clear(LineBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LineBuffer, line_buffer_clear)

/* One read(). Lines taken earlier become invalid. */
void line_buffer_fill(LineBuffer *buffer, int fd);

gboolean line_buffer_has_line(LineBuffer *buffer);

/* The next line without its newline, or NULL. After the end, an unfinished last line counts. */
char *line_buffer_take(LineBuffer *buffer, gsize *length);

/* The same line, but left in place, and so not ended by a NUL. */
const char *line_buffer_peek(LineBuffer *buffer, gsize *length);

/* The bytes not yet taken. */
gsize line_buffer_size(const LineBuffer *buffer);

/* Gives back the memory if nothing is left. Lines taken earlier become invalid. */
void line_buffer_trim(LineBuffer *buffer);
