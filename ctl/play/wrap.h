/* Fits a game's text, which is written for 76 columns, into fewer without damaging a word. The
 * lines that come back are escaped, and have no tabs or styles. */
#pragma once

#include <glib.h>

/* Wraps one line, whatever it looks like. */
GPtrArray *wrap_sentence(const char *text, int columns);

/* Wraps the prose, and leaves the art as wide as it is. */
GPtrArray *wrap_prose(const char *text, int columns);

/* Wraps the prose and crops the art. Words that are cropped from a picture go below it. */
GPtrArray *wrap_page(const char *text, int columns);

/* Removes lines with no words in them, from the top, until `rows` are left or none is. */
void wrap_shorten(GPtrArray *lines, int rows);

/* Lines of cells between tabs, with rows and columns exchanged; NULL if they are no table. */
char *wrap_turn_table(const char *text);
