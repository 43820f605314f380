/* Finds the faults of a map that a game cannot name, because its words do not show them. */
#pragma once

#include <glib.h>

/* The first line of a grid that has `#` on both sides, and so is all comments; or 0. */
guint map_find_hash_border(const char *text);

/* The first line where a spreadsheet's error, such as #N/A, begins a comment; or 0. */
guint map_find_error_cell(const char *text);

/* The text with each `2,5` as `2.0`, or NULL if it has none. `line` is set to that of the first. A
 * comma also separates, so only a game can tell whether these were decimals. */
char *map_mend_decimal_commas(const char *text, guint *line);
