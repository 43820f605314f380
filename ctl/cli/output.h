/* Standard output and standard error. */
#pragma once

#include "invocation.h"

/* Goes by --color, NO_COLOR, TERM and whether standard output is a terminal. */
gboolean output_wants_color(const Invocation *invocation);

/* Of the terminal on standard output; without one, COLUMNS or 80. */
int output_columns(void);

/* Whether the user's locale is UTF-8. */
gboolean output_is_utf8(void);

void output_write(const GString *text);

/* Fails if anything written so far did not arrive. */
gboolean output_flush(GError **error);

/* {"error": {"name": ..., "message": ...}}, with `line`, or `reason` and `moves`, if it has
 * them. */
json_t *output_error_as_json(const GError *error);

/* The message for a person, who is shown only a few of very many legal moves. */
char *output_describe_error(const GError *error);

void output_report(const GError *error, gboolean as_json);
