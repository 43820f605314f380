/* A game's scores, in words for a person. */
#pragma once

#include "common/jsontext.h"

/* Appends one row of the method `scores`, with no newline. */
void scores_append_line(GString *out, const json_t *row);
