#include "skim.h"

#include <string.h>

enum {
    MOST_DIGITS = 18,
};

/* A stretch of the line. As a cursor, it is what has yet to be read. */
typedef struct {
    const char *start;
    const char *end;
} Span;

static gboolean span_is(Span span, const char *text)
{
    const gsize length = span.end - span.start;

    return strlen(text) == length && memcmp(span.start, text, length) == 0;
}

static gboolean skip(Span *rest, char expected)
{
    if (rest->start == rest->end || *rest->start != expected)
        return FALSE;
    rest->start++;
    return TRUE;
}

/* Moves past the quote that closes a string. One after an odd number of backslashes does not. */
static gboolean close_string(Span *rest)
{
    for (;;) {
        const char *quote = memchr(rest->start, '"', rest->end - rest->start);
        const char *slashes = quote;

        if (!quote)
            return FALSE;
        while (slashes > rest->start && slashes[-1] == '\\')
            slashes--;
        rest->start = quote + 1;
        if ((quote - slashes) % 2 == 0)
            return TRUE;
    }
}

/* Moves to the comma or the bracket that follows a value. */
static gboolean skip_value(Span *rest)
{
    for (gsize depth = 0; rest->start < rest->end;) {
        const char c = *rest->start;

        if (depth == 0 && (c == ',' || c == '}' || c == ']'))
            return TRUE;
        rest->start++;
        depth += c == '{' || c == '[';
        depth -= c == '}' || c == ']';
        if (c == '"' && !close_string(rest))
            return FALSE;
    }
    return FALSE;
}

/* Reads "key": and gives up on a key with an escape, which could spell any other. */
static gboolean read_key(Span *rest, Span *key)
{
    if (!skip(rest, '"'))
        return FALSE;
    key->start = rest->start;
    while (rest->start < rest->end && *rest->start != '"' && *rest->start != '\\')
        rest->start++;
    key->end = rest->start;
    return skip(rest, '"') && skip(rest, ':');
}

/* Counts and plain words, which most fields are, do not need Jansson's parser set up. */
static json_t *parse_value(Span text)
{
    const gsize length = text.end - text.start;
    json_int_t number = 0;
    gsize digits = 0;

    for (; digits < MIN(length, MOST_DIGITS) && g_ascii_isdigit(text.start[digits]); digits++)
        number = number * 10 + (text.start[digits] - '0');
    if (digits > 0 && digits == length)
        return json_integer(number);
    if (length >= 2 && text.start[0] == '"' && text.end[-1] == '"' &&
        !memchr(text.start, '\\', length))
        return json_stringn(text.start + 1, length - 2);
    return json_loadb(text.start, length, JSON_DECODE_ANY, NULL);
}

static const char *find_key(const char *const *keys, Span key)
{
    while (*keys && !span_is(key, *keys))
        keys++;
    return *keys;
}

static gboolean has_all(const json_t *object, const json_t *fallback, const char *const *keys)
{
    while (*keys && (json_object_get(object, *keys) || json_object_get(fallback, *keys)))
        keys++;
    return *keys == NULL;
}

/* With `state`, this is the result: that member's place is noted, and reading ends once all are
 * found. A game's own fields are read to the end, since it may repeat one, and the last counts. */
static json_t *pick_members(Span rest, const char *const *keys, Span *state)
{
    g_autoptr(json_t) picked = json_object();
    gboolean is_complete = state && !*keys;
    Span key;

    if (!skip(&rest, '{'))
        return NULL;
    while (!is_complete) {
        if (!read_key(&rest, &key))
            return NULL;

        const char *start = rest.start;
        if (!skip_value(&rest))
            return NULL;

        const Span value = {start, rest.start};
        const char *wanted = find_key(keys, key);
        if (wanted && json_object_set_new_nocheck(picked, wanted, parse_value(value)) != 0)
            return NULL;
        if (!wanted && state && span_is(key, "state"))
            *state = value;
        is_complete = !skip(&rest, ',') || (wanted && state && has_all(picked, NULL, keys));
    }
    return g_steal_pointer(&picked);
}

static gboolean find_result(Span *rest)
{
    Span key;

    if (!skip(rest, '{'))
        return FALSE;
    while (read_key(rest, &key)) {
        if (span_is(key, "result"))
            return TRUE;
        if (!skip_value(rest) || !skip(rest, ','))
            break;
    }
    return FALSE;
}

json_t *skim_result(const char *line, gsize length, const char *const *keys)
{
    Span rest = {line, line + length};
    Span state = {0};
    g_autoptr(json_t) result = find_result(&rest) ? pick_members(rest, keys, &state) : NULL;

    if (!result || has_all(result, NULL, keys))
        return g_steal_pointer(&result);
    if (state.start)
        json_object_set_new_nocheck(result, "state", pick_members(state, keys, NULL));
    return has_all(result, json_object_get(result, "state"), keys) ? g_steal_pointer(&result)
                                                                   : NULL;
}
