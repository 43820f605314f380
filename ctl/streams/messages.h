/* Standard error. */
#pragma once

#include "common/jsontext.h"

/* {"error": {"name": ..., "message": ...}}, with `line`, or `reason` and `moves`, if it has
 * them. */
json_t *message_as_json(const GError *error);

/* The message for a person, who is shown only a few of very many legal moves. */
char *message_describe(const GError *error);

void message_error(const GError *error, gboolean as_json);
