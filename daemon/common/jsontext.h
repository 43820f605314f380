/* JSON as text: reading it within limits, and appending it to a buffer. Views are written with
 * these rather than built as a Jansson tree and dumped, which takes several times as long. */
#pragma once

#include "text.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum {
    BYTES_PER_JSON_VALUE = 128, /* about, in a Jansson tree */
};

/* Appends a string literal without measuring it. */
#define jsontext_literal(out, literal) text_append(out, "" literal, sizeof(literal) - 1)

/* Parses any value. Text that would take Jansson too much memory is refused first, as a `limit`.
 * `footprint` (may be NULL) is set to about the bytes that the value holds. */
json_t *jsontext_parse(const char *text, gsize length, gsize *footprint, GError **error);

/* These escape every control character, also those that JSON allows, so that JSON is safe on a
 * terminal. They do not check that the text is UTF-8. */
void jsontext_string(GString *out, const char *text);
void jsontext_string_len(GString *out, const char *text, gsize length);
void jsontext_value(GString *out, const json_t *value);

/* An object without its braces. */
void jsontext_fields(GString *out, const json_t *object);

/* A value and a newline. */
void jsontext_line(GString *out, const json_t *value);

/* An array of the lines of `text`, each of which ends in a newline. */
void jsontext_lines(GString *out, const GString *text);

/* How long jsontext_string() would make `text`, less the quotes. */
gsize jsontext_escaped_length(const char *text, gsize length);

/* A member that is a string, or NULL; one that is an integer, or 0. */
const char *jsontext_get_string(const json_t *object, const char *key);
gint64 jsontext_get_integer(const json_t *object, const char *key);

/* A JSON string of any bytes; what is not UTF-8 becomes U+FFFD. */
json_t *json_from_word(const char *word);
