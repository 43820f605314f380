/* Standard output and standard error. */
#pragma once

#include "invocation.h"

/* Goes by --color, NO_COLOR, TERM and whether standard output is a terminal. */
gboolean output_wants_color(const Invocation *invocation);

gboolean output_is_capable_terminal(int fd);

void output_write(const GString *text);

/* Fails if anything written so far did not arrive. */
gboolean output_flush(GError **error);

/* {"error": {"name": ..., "message": ...}} */
json_t *output_error_as_json(const GError *error);

void output_report(const GError *error, gboolean as_json);
