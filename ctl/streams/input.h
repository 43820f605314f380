/* Standard input, a line at a time. A line may end with LF, CRLF or CR. */
#pragma once

#include "common/linebuffer.h"

/* Waits for more, also if the caller left the descriptor non-blocking. */
gboolean input_fill(LineBuffer *input, GError **error);

/* The same, but fails if the line so far is too long for a move or an answer. */
gboolean input_read_more(LineBuffer *input, GError **error);

/* Whether there would be no wait. */
gboolean input_is_ready(void);

/* The next line that is at hand, without a byte-order mark; or NULL. */
char *input_take(LineBuffer *input, gsize *length);

/* Waits for a line of text. Sets `line` to NULL at the end. */
gboolean input_read_line(LineBuffer *input, char **line, GError **error);
