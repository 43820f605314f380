/* Reads a few fields of a reply and skips the rest, several times quicker than parsing it whole.
 * It trusts the daemon to write JSON, but is safe on any bytes. */
#pragma once

#include "common/jsontext.h"

/* The reply's result, cut down to the members named in `keys`, which ends in NULL. One that the
 * result lacks is sought in its `state`. Returns NULL if the line is an error, if a member is
 * missing, or if anything is unusual; then it is for Jansson to read. */
json_t *skim_result(const char *line, gsize length, const char *const *keys);
