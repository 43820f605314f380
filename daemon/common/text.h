/* Small things done to text. */
#pragma once

#include <glib.h>
#include <string.h>

/* g_string_append_len() without the call, as in later GLib. A view is made of some hundred. */
static inline void text_append(GString *out, const char *bytes, gsize length)
{
    if (out->len + length >= out->allocated_len) {
        g_string_append_len(out, bytes, (gssize)length);
        return;
    }
    memcpy(out->str + out->len, bytes, length);
    out->len += length;
    out->str[out->len] = '\0';
}

static inline void text_append_line(GString *out, const char *line)
{
    text_append(out, line, strlen(line));
    g_string_append_c(out, '\n');
}

/* Truncates a buffer that is used again and again, and gives back its room if that is over `kept`.
 */
GString *text_empty(GString **buffer, gsize kept);

/* g_utf8_validate_len(), but quick for ASCII. */
gboolean text_is_utf8(const char *bytes, gsize length);

/* Appends `text` with control characters and invalid UTF-8 spelled out (\n, \x1b), except for the
 * characters in `kept`. */
void text_append_escaped(GString *out, const char *text, const char *kept);
char *text_escaped(const char *text);

/* Whether `text` is UTF-8 with no control character. */
gboolean text_is_printable(const char *text);

/* For g_ptr_array_sort(), on an array of strings: the order of their bytes. */
int text_compare_items(gconstpointer a, gconstpointer b);

/* The candidate that `word` is most likely a misspelling of, or NULL if none is close. */
const char *text_nearest(const char *word, const char *const *candidates);

/* Appends the decimal digits. With snprintf() in its place, a move takes an eighth longer. */
void text_append_number(GString *out, gint64 number);

/* A move as games get it: lower case, with single spaces between words and none around them. */
char *text_tidy_move(const char *move);
