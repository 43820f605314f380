/* The row that a script gets for each match, and rows as a spreadsheet reads them. */
#pragma once

#include "common/jsontext.h"

/* The fields `game`, `options` and `map`, which say what kind of match a run plays. `params` are
 * those of `new`. */
json_t *row_kind(const json_t *rules, const json_t *params);

/* Every row of a run has the same fields. `best` has the solver's figures, or is NULL if they are
 * not wanted. */
json_t *row_new(const char *bot, const json_t *outcome, const json_t *best, const json_t *kind);

/* Appends a line of CSV with the values of an object, after one with its keys if that is wanted. */
void row_append_csv(GString *out, json_t *row, gboolean wants_header);
