/* Fits printable UTF-8 text to a number of a terminal's columns. */
#pragma once

#include <glib.h>

/* Of the text, and of its first character. */
int prose_width(const char *text);
int prose_width_at(const char *text);

/* Appends one paragraph as whole lines, broken at spaces. Its first line keeps its own indent, and
 * the others get `indent`. A word that is wider than a line stays whole. */
void prose_wrap(GString *out, const char *text, int width, int indent);

/* Shortens the text to `width`, which is at least 3, and marks the cut with dots. */
void prose_crop(GString *text, int width);
