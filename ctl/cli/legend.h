/* Colours a game's text by the legend in its rules. */
#pragma once

#include "common/jsontext.h"

/* The legend's entry for a word, or NULL. */
const json_t *legend_find(const json_t *legend, const char *word);

/* The words of a line if all are in the legend, which makes it a row of the board; else NULL. */
GStrv legend_split_row(const json_t *legend, const char *line);

/* Appends a view's text with its board in colour. With no `legend`, it is only escaped. */
void legend_paint(GString *out, const json_t *legend, const char *text);
