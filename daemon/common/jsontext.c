#include "jsontext.h"

#include "failure.h"
#include "text.h"

#include <string.h>

enum {
    MOST_CONTAINERS = 10000,
    MOST_VALUES = 300000,
    BYTES_PER_CONTAINER = 256,
    BYTES_PER_VALUE = 128,
};

typedef struct {
    gsize containers;
    gsize values;
} Census;

/* Counts the value at the top, one after every comma, and the first in every container. */
static Census take_census(const char *text, gsize length)
{
    Census census = {.values = 1};
    gboolean just_opened = FALSE;

    for (gsize i = 0; i < length; i++) {
        const char c = text[i];

        if (g_ascii_isspace(c))
            continue;
        census.values += c == ',' || (just_opened && c != ']' && c != '}');
        just_opened = c == '[' || c == '{';
        census.containers += just_opened;
        if (c == '"')
            for (i++; i < length && text[i] != '"'; i++)
                i += text[i] == '\\';
    }
    return census;
}

json_t *jsontext_parse(const char *text, gsize length, gsize *footprint, GError **error)
{
    const Census census = length > MOST_CONTAINERS ? take_census(text, length) : (Census){0};
    json_error_t problem;

    if (census.containers > MOST_CONTAINERS) {
        failure_set(error, FAILURE_LIMIT,
                    "the JSON is over the limit of 10,000 arrays and objects");
        return NULL;
    }
    if (census.values > MOST_VALUES) {
        failure_set(error, FAILURE_LIMIT, "the JSON is over the limit of 300,000 values");
        return NULL;
    }
    if (footprint)
        *footprint =
            length + census.containers * BYTES_PER_CONTAINER + census.values * BYTES_PER_VALUE;

    json_t *value = json_loadb(text, length, JSON_DECODE_ANY, &problem);
    if (!value)
        failure_set(error, FAILURE_PARSE, "not JSON: line %d, column %d: %s", problem.line,
                    problem.column, problem.text);
    return value;
}

/* The length of the character at `c` if it must be escaped, else 0. U+0080 to U+009F are two
 * bytes long, and the second is the code point. */
static inline gsize special_length(const guchar *c, const guchar *end)
{
    if (*c < 0x20 || *c == '"' || *c == '\\' || *c == 0x7f)
        return 1;
    return *c == 0xc2 && c + 1 < end && c[1] >= 0x80 && c[1] < 0xa0 ? 2 : 0;
}

/* The letter after the backslash. */
static char escape_letter(guchar c)
{
    switch (c) {
    case '\n':
        return 'n';
    case '\r':
        return 'r';
    case '\t':
        return 't';
    case '"':
    case '\\':
        return (char)c;
    default:
        return 'u';
    }
}

void jsontext_string_len(GString *out, const char *text, gsize length)
{
    const guchar *const end = (const guchar *)text + length;
    const guchar *run = (const guchar *)text;

    g_string_append_c(out, '"');
    for (const guchar *c = run; c < end; c++) {
        const gsize special = special_length(c, end);

        if (special == 0)
            continue;
        g_string_append_len(out, (const char *)run, c - run);
        c += special - 1;
        run = c + 1;
        g_string_append_c(out, '\\');
        g_string_append_c(out, escape_letter(*c));
        if (escape_letter(*c) == 'u')
            g_string_append_printf(out, "%04x", *c);
    }
    g_string_append_len(out, (const char *)run, end - run);
    g_string_append_c(out, '"');
}

void jsontext_string(GString *out, const char *text)
{
    jsontext_string_len(out, text, strlen(text));
}

gsize jsontext_escaped_length(const char *text, gsize length)
{
    const guchar *const end = (const guchar *)text + length;

    for (const guchar *c = (const guchar *)text; c < end; c++) {
        const gsize special = special_length(c, end);

        if (special > 0)
            length += (escape_letter(*c) == 'u' ? strlen("\\u0000") : strlen("\\n")) - special;
    }
    return length;
}

void jsontext_lines(GString *out, const GString *text)
{
    g_string_append_c(out, '[');
    for (const char *line = text->str; *line;) {
        const char *end = strchr(line, '\n');

        if (line != text->str)
            g_string_append_c(out, ',');
        jsontext_string_len(out, line, end - line);
        line = end + 1;
    }
    g_string_append_c(out, ']');
}

static void append_object(GString *out, const json_t *object)
{
    const char *separator = "";
    const char *key = NULL;
    json_t *member = NULL;

    g_string_append_c(out, '{');
    json_object_foreach((json_t *)object, key, member) {
        g_string_append(out, separator);
        jsontext_string(out, key);
        g_string_append_c(out, ':');
        jsontext_value(out, member);
        separator = ",";
    }
    g_string_append_c(out, '}');
}

static void append_array(GString *out, const json_t *array)
{
    g_string_append_c(out, '[');
    for (gsize i = 0; i < json_array_size(array); i++) {
        if (i > 0)
            g_string_append_c(out, ',');
        jsontext_value(out, json_array_get(array, i));
    }
    g_string_append_c(out, ']');
}

/* The short form unless it loses something: a request's id must come back as it was sent. */
static void append_real(GString *out, double real)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(digits, sizeof digits, "%.15g", real);
    if (g_ascii_strtod(digits, NULL) != real)
        g_ascii_dtostr(digits, sizeof digits, real);
    g_string_append(out, digits);
}

void jsontext_value(GString *out, const json_t *value)
{
    if (json_is_integer(value))
        text_append_number(out, json_integer_value(value));
    else if (json_is_string(value))
        jsontext_string_len(out, json_string_value(value), json_string_length(value));
    else if (json_is_object(value))
        append_object(out, value);
    else if (json_is_array(value))
        append_array(out, value);
    else if (json_is_real(value))
        append_real(out, json_real_value(value));
    else if (json_is_boolean(value))
        g_string_append(out, json_is_true(value) ? "true" : "false");
    else
        jsontext_literal(out, "null");
}

const char *jsontext_get_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

gint64 jsontext_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}
