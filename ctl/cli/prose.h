/* Fits UTF-8 text to a number of a terminal's columns. */
#pragma once

#include <glib.h>

int prose_width(const char *text);

/* Appends one paragraph as whole lines, broken at spaces. Its first line keeps its own indent, and
 * the others get `indent`. A word that is wider than a line stays whole. */
void prose_wrap(GString *out, const char *text, int width, int indent);

/* Shortens the text to `width`, which is at least 3, and marks the cut with dots. */
void prose_crop(GString *text, int width);

/* At most `width` columns of a printable text, after the first `skipped`. */
char *prose_slice(const char *text, int skipped, int width);

/* Whether a line is words, which can be wrapped or read out, and not a row of a picture. */
gboolean prose_is_words(const char *line);

/* Any text (or NULL) as whole, escaped lines without tabs, with its words wrapped to `width`. If it
 * `flows`, lines at the margin are joined to a line before them that has to be wrapped. */
char *prose_fit(const char *text, int width, gboolean flows);
