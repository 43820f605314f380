/* Fits a game's text, which is written for 76 columns, into fewer without breaking a word. What
 * comes back is whole lines, escaped and without tabs. NULL counts as an empty text. */
#pragma once

#include <glib.h>

/* Wraps each line by itself, whatever it looks like. */
char *wrap_sentences(const char *text, int columns);

/* Wraps each line of prose by itself, and leaves art as wide as it is. */
char *wrap_figures(const char *text, int columns);

/* The same, but the lines of a paragraph flow into each other. */
char *wrap_page(const char *text, int columns);

/* The text's other lines, and then its table of tabs with rows and columns exchanged, which is yet
 * to be wrapped. NULL unless that fits and saves lines. */
char *wrap_turn_table(const char *text, int columns);

/* Of the widest line. */
int wrap_width(const char *text);
