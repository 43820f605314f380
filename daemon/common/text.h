/* Small things done to text. */
#pragma once

#include <glib.h>

/* Appends `text` with control characters and invalid UTF-8 spelled out (\n, \x1b), except for the
 * characters in `kept`. */
void text_append_escaped(GString *out, const char *text, const char *kept);
char *text_escaped(const char *text);

/* Whether `text` is UTF-8 with no control character. */
gboolean text_is_printable(const char *text);

/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
const char *text_nearest(const char *word, const char *const *candidates);

/* Appends the decimal digits, several times quicker than printf. */
void text_append_number(GString *out, gint64 number);

/* A move as games get it: lower case, with single spaces between words and none around them. */
char *text_tidy_move(const char *move);
