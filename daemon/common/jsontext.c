#include "jsontext.h"

#include "failure.h"

#include <string.h>

enum {
    MOST_CONTAINERS = 10000,
    MOST_VALUES = 300000,
    BYTES_PER_CONTAINER = 256,
    WORTH_COUNTING = 512, /* a shorter string just gets room for the worst */
    PLAIN_RUN = 4,        /* bytes that are looked at together */
    LONGEST_ESCAPE = 6,   /* \u0000 */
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

/* Some of what Jansson refuses is good JSON. */
static void explain(const json_error_t *problem, GError **error)
{
    const enum json_error_code code = json_error_code(problem);
    const char *limit = NULL;

    if (code == json_error_null_character || code == json_error_null_byte_in_key)
        limit = "a string may not hold \\u0000";
    else if (code == json_error_numeric_overflow)
        limit = "a number is too large: whole ones must fit 64 bits, and others a double";
    else if (code == json_error_stack_overflow)
        limit = "arrays and objects may nest only 2,048 deep";
    if (limit)
        failure_set(error, FAILURE_LIMIT, "the JSON is over a limit: line %d, column %d: %s",
                    problem->line, problem->column, limit);
    else
        failure_set(error, FAILURE_PARSE, "not JSON: line %d, column %d: %s", problem->line,
                    problem->column, problem->text);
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
            length + census.containers * BYTES_PER_CONTAINER + census.values * BYTES_PER_JSON_VALUE;

    json_t *value = json_loadb(text, length, JSON_DECODE_ANY, &problem);
    if (!value)
        explain(&problem, error);
    return value;
}

/* For each byte, the letter after its backslash, or 0 if it stands for itself. 0xc2 begins U+0080
 * to U+009F, which are control characters, and also some others. */
static const char escape_letters[256] = {
    'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u',         't',           'n',          'u',
    'u', 'r', 'u', 'u', 'u', 'u', 'u', 'u', 'u',         'u',           'u',          'u',
    'u', 'u', 'u', 'u', 'u', 'u', 'u', 'u', ['"'] = '"', ['\\'] = '\\', [0x7f] = 'u', [0xc2] = 'u',
};

static inline char escape_letter(const guchar *c, const guchar *end)
{
    const char letter = escape_letters[*c];

    if (letter && *c == 0xc2 && (c + 1 == end || c[1] < 0x80 || c[1] >= 0xa0))
        return 0;
    return letter;
}

static inline gboolean is_plain_run(const guchar *c)
{
    return !(escape_letters[c[0]] | escape_letters[c[1]] | escape_letters[c[2]] |
             escape_letters[c[3]]);
}

void jsontext_string_len(GString *out, const char *text, gsize length)
{
    static const char hex[] = "0123456789abcdef";
    const guchar *const end = (const guchar *)text + length;
    const gsize start = out->len;
    const gsize room = 2 + (length < WORTH_COUNTING ? LONGEST_ESCAPE * length
                                                    : jsontext_escaped_length(text, length));

    if (start + room >= out->allocated_len)
        g_string_set_size(out, start + room);

    char *to = out->str + start;
    *to++ = '"';
    for (const guchar *c = (const guchar *)text; c < end; c++) {
        for (; end - c > PLAIN_RUN && is_plain_run(c); c += PLAIN_RUN, to += PLAIN_RUN)
            memcpy(to, c, PLAIN_RUN);

        const char letter = escape_letter(c, end);
        if (!letter) {
            *to++ = (char)*c;
            continue;
        }
        *to++ = '\\';
        *to++ = letter;
        if (letter == 'u') {
            c += *c == 0xc2;
            *to++ = '0';
            *to++ = '0';
            *to++ = hex[*c >> 4];
            *to++ = hex[*c & 0xf];
        }
    }
    *to++ = '"';
    *to = '\0';
    out->len = to - out->str;
}

void jsontext_string(GString *out, const char *text)
{
    jsontext_string_len(out, text, strlen(text));
}

gsize jsontext_escaped_length(const char *text, gsize length)
{
    const guchar *const end = (const guchar *)text + length;

    for (const guchar *c = (const guchar *)text; c < end; c++) {
        const char letter = escape_letter(c, end);

        if (letter)
            length += (letter == 'u' ? LONGEST_ESCAPE : 2) - (*c == 0xc2 ? 2 : 1);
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

void jsontext_fields(GString *out, const json_t *object)
{
    const char *separator = "";
    const char *key = NULL;
    json_t *member = NULL;

    json_object_foreach((json_t *)object, key, member) {
        g_string_append(out, separator);
        jsontext_string(out, key);
        g_string_append_c(out, ':');
        jsontext_value(out, member);
        separator = ",";
    }
}

static void append_object(GString *out, const json_t *object)
{
    g_string_append_c(out, '{');
    jsontext_fields(out, object);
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

/* Fifteen digits are used unless they lose precision, since a request's id must come back as it was
 * sent. */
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

void jsontext_line(GString *out, const json_t *value)
{
    jsontext_value(out, value);
    g_string_append_c(out, '\n');
}

const char *jsontext_get_string(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

gint64 jsontext_get_integer(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

json_t *json_from_word(const char *word)
{
    json_t *string = json_string(word);
    g_autofree char *mended = string ? NULL : g_utf8_make_valid(word, -1);

    return string ? string : json_string(mended);
}
