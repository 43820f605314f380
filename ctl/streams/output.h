/* Standard output. */
#pragma once

#include <glib.h>

/* Goes by the `choice` of --color, which may be NULL, NO_COLOR, TERM and whether standard output is
 * a terminal. */
gboolean output_wants_color(const char *choice);

/* Of the terminal on standard output; without one, COLUMNS or 80. */
int output_columns(void);

/* Whether the user's locale is UTF-8. */
gboolean output_is_utf8(void);

/* These may hold the text back until output_flush(). One thread at a time may write. */
void output_write(const GString *text);
void output_printf(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Fails if anything written so far did not arrive. */
gboolean output_flush(GError **error);

/* Whether that was because the reader has gone. */
gboolean output_is_unread(void);
