/* Colours a game's text by the legend in its rules. */
#pragma once

#include "common/jsontext.h"

enum {
    COLOR_OF_TERMINAL = -1,
};

typedef struct {
    gboolean is_bold;
    gboolean is_dim;
    gboolean is_reverse;
    int foreground; /* a colour's number */
    int background;
} Style;

/* What words such as "bold red" (or NULL) mean on a terminal with that many colours. It can be read
 * on a white background as on a black one. */
Style legend_style(const char *words, int colors);

/* The legend's entry for a word, or NULL. */
const json_t *legend_find(const json_t *legend, const char *word);

/* The words of a line if all are in the legend, which makes it a row of the board; else NULL. */
GStrv legend_split_row(const json_t *legend, const char *line);

/* Appends a view's text with its board in colour. With no `legend`, it is only escaped. */
void legend_paint(GString *out, const json_t *legend, const char *text);
