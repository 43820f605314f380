#include "request.h"

#include "common/failure.h"

enum {
    MOST_DIGITS = 18,
};

void request_clear(Request *request)
{
    g_clear_pointer(&request->id, json_decref);
    while (request->n_arguments > 0)
        json_decref(request->arguments[--request->n_arguments].value);
    request->method = NULL;
    request->is_positional = FALSE;
}

gboolean request_from_json(Request *request, const json_t *json, GError **error)
{
    json_t *id = json_object_get(json, "id");
    json_t *params = json_object_get(json, "params");
    const char *name = NULL;
    json_t *value = NULL;

    if (id && !json_is_string(id) && !json_is_number(id) && !json_is_null(id))
        return fail(error, FAILURE_INVALID_REQUEST, "'id' must be a string, a number or null");
    request->id = json_incref(id);
    request->method = jsontext_get_string(json, "method");
    if (g_strcmp0(jsontext_get_string(json, "jsonrpc"), "2.0") != 0 || !request->method)
        return fail(error, FAILURE_INVALID_REQUEST,
                    "a request is an object with \"jsonrpc\":\"2.0\" and the name of a \"method\"");
    if (params && !json_is_object(params) && !json_is_array(params))
        return fail(error, FAILURE_INVALID_REQUEST, "'params' must be an object");

    /* If there are more, one of these is unknown already, and the request is refused for that. */
    json_object_foreach(params, name, value)
        if (request->n_arguments < MOST_ARGUMENTS)
            request->arguments[request->n_arguments++] = (Argument){name, json_incref(value)};
    request->is_positional = json_array_size(params) > 0;
    return TRUE;
}

/* Each of these moves `*c` past what it reads, and gives up on anything unusual. */

static gboolean skip(char **c, char expected)
{
    while (**c == ' ')
        ++*c;
    if (**c != expected)
        return FALSE;
    ++*c;
    return TRUE;
}

static const char *scan_string(char **c)
{
    if (!skip(c, '"'))
        return NULL;

    char *start = *c;
    char *end = start;
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\')
        end++;
    if (*end != '"')
        return NULL;
    *end = '\0';
    *c = end + 1;
    return start;
}

static json_t *scan_value(char **c)
{
    json_int_t number = 0;
    int digits = 0;

    while (**c == ' ')
        ++*c;
    if (**c == '"')
        return json_string_nocheck(scan_string(c));
    if (strncmp(*c, "true", strlen("true")) == 0 || strncmp(*c, "false", strlen("false")) == 0) {
        const gboolean is_true = **c == 't';

        *c += is_true ? strlen("true") : strlen("false");
        return json_boolean(is_true);
    }
    for (; g_ascii_isdigit(**c) && digits < MOST_DIGITS && (digits == 0 || number > 0);
         ++*c, digits++)
        number = number * 10 + (**c - '0');
    return digits > 0 ? json_integer(number) : NULL;
}

static gboolean scan_params(Request *request, char **c)
{
    if (request->n_arguments > 0 || !skip(c, '{'))
        return FALSE;
    if (skip(c, '}'))
        return TRUE;
    do {
        const char *name = scan_string(c);

        for (guint i = 0; name && i < request->n_arguments; i++)
            if (g_str_equal(name, request->arguments[i].name))
                return FALSE;

        json_t *value =
            name && request->n_arguments < MOST_ARGUMENTS && skip(c, ':') ? scan_value(c) : NULL;
        if (!value)
            return FALSE;
        request->arguments[request->n_arguments++] = (Argument){name, value};
    } while (skip(c, ','));
    return skip(c, '}');
}

static gboolean scan_member(Request *request, char **c, const char **version)
{
    const char *name = scan_string(c);

    if (!name || !skip(c, ':'))
        return FALSE;
    if (strcmp(name, "params") == 0)
        return scan_params(request, c);
    if (strcmp(name, "id") == 0 && !request->id) {
        request->id = scan_value(c);
        return request->id && !json_is_boolean(request->id);
    }

    const char *value = scan_string(c);
    if (strcmp(name, "method") == 0)
        request->method = value;
    else if (strcmp(name, "jsonrpc") == 0)
        *version = value;
    return value && strcmp(name, "id") != 0;
}

gboolean request_from_plain_line(Request *request, char *line, gsize length)
{
    const char *version = NULL;
    char *c = line;
    gboolean is_plain = skip(&c, '{');

    do
        is_plain = is_plain && scan_member(request, &c, &version);
    while (is_plain && skip(&c, ','));
    if (is_plain && skip(&c, '}') && c == line + length && request->method &&
        g_strcmp0(version, "2.0") == 0)
        return TRUE;
    request_clear(request);
    return FALSE;
}
