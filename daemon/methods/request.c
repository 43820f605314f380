#include "request.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <string.h>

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

    /* No method takes this many parameters, so a request with more is refused for an unknown
     * one. */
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

/* Parameters */

typedef enum {
    TYPE_STRING,
    TYPE_BOOLEAN,
    TYPE_INTEGER,
    TYPE_NUMBER,
    TYPE_OBJECT,
    TYPE_ARRAY,
} ParamType;

typedef struct {
    const char *name;
    ParamType type;
    gint64 lowest; /* of an integer or a number */
    gint64 highest;
} ParamSpec;

static const ParamSpec param_specs[PARAMS] = {
    [PARAM_AFTER] = {"after", TYPE_INTEGER, 0, G_MAXINT64},
    [PARAM_AT_TURN] = {"at_turn", TYPE_INTEGER, 0, G_MAXINT64},
    [PARAM_CHAINED] = {"chained", TYPE_BOOLEAN, 0, 0},
    [PARAM_COUNT] = {"count", TYPE_INTEGER, 0, G_MAXINT64},
    [PARAM_EXPORT] = {"export", TYPE_OBJECT, 0, 0},
    [PARAM_GAME] = {"game", TYPE_STRING, 0, 0},
    [PARAM_LASTING] = {"lasting", TYPE_BOOLEAN, 0, 0},
    [PARAM_LIMIT] = {"limit", TYPE_INTEGER, 1, 10000},
    [PARAM_MAP] = {"map", TYPE_STRING, 0, 0},
    [PARAM_MATCH] = {"match", TYPE_STRING, 0, 0},
    [PARAM_MATCHES] = {"matches", TYPE_ARRAY, 0, 0},
    [PARAM_MOVE] = {"move", TYPE_STRING, 0, 0},
    [PARAM_NAME] = {"name", TYPE_STRING, 0, 0},
    [PARAM_OLDER_THAN] = {"older_than", TYPE_NUMBER, 0, G_MAXINT32},
    [PARAM_OPTIONS] = {"options", TYPE_OBJECT, 0, 0},
    [PARAM_PREFIX] = {"prefix", TYPE_STRING, 0, 0},
    [PARAM_QUIET] = {"quiet", TYPE_BOOLEAN, 0, 0},
    [PARAM_RANDOM] = {"random", TYPE_BOOLEAN, 0, 0},
    [PARAM_REVERSE] = {"reverse", TYPE_BOOLEAN, 0, 0},
    [PARAM_SEED] = {"seed", TYPE_INTEGER, 0, HIGHEST_SEED},
    [PARAM_STATUS] = {"status", TYPE_STRING, 0, 0},
    [PARAM_TEMPORARY] = {"temporary", TYPE_BOOLEAN, 0, 0},
    [PARAM_TIME] = {"time", TYPE_NUMBER, 0, LONGEST_SOLVE_SECONDS},
    [PARAM_TURN] = {"turn", TYPE_INTEGER, 0, G_MAXINT64},
    [PARAM_URI] = {"uri", TYPE_STRING, 0, 0},
    [PARAM_USE] = {"use", TYPE_BOOLEAN, 0, 0},
    [PARAM_WHOLE] = {"whole", TYPE_BOOLEAN, 0, 0},
};

static gboolean has_type(const ParamSpec *spec, const json_t *value)
{
    switch (spec->type) {
    case TYPE_STRING:
        return json_is_string(value);
    case TYPE_BOOLEAN:
        return json_is_boolean(value);
    case TYPE_INTEGER:
        return json_is_integer(value) && json_integer_value(value) >= spec->lowest &&
               json_integer_value(value) <= spec->highest;
    case TYPE_NUMBER:
        return json_is_number(value) && json_number_value(value) >= (double)spec->lowest &&
               json_number_value(value) <= (double)spec->highest;
    case TYPE_OBJECT:
        return json_is_object(value);
    case TYPE_ARRAY:
        return json_is_array(value);
    }
    return FALSE;
}

static gboolean wrong_type(const ParamSpec *spec, GError **error)
{
    static const char *const type_names[] = {
        [TYPE_STRING] = "a string",        [TYPE_BOOLEAN] = "true or false",
        [TYPE_INTEGER] = "a whole number", [TYPE_NUMBER] = "a number",
        [TYPE_OBJECT] = "an object",       [TYPE_ARRAY] = "an array",
    };

    failure_set(error, FAILURE_USAGE, "'%s' must be %s", spec->name, type_names[spec->type]);
    if (spec->highest > 0)
        failure_append(error, " from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, spec->lowest,
                       spec->highest);
    return FALSE;
}

static Param find_param(ParamSet allowed, const char *name)
{
    for (; allowed != 0; allowed &= allowed - 1) {
        const Param param = __builtin_ctz(allowed);

        if (*name == *param_specs[param].name && strcmp(param_specs[param].name, name) == 0)
            return param;
    }
    return PARAMS;
}

/* An unknown parameter is refused: a misspelt `at_turn` must not play the move regardless. Nor
 * does null mean absent for a match, or a client's unset variable would pick the current one. */
gboolean params_read(const json_t *values[PARAMS], const Request *request, ParamSet required,
                     ParamSet optional, GError **error)
{
    ParamSet missing = required;

    memset(values, 0, PARAMS * sizeof *values);
    if (request->is_positional)
        return fail(error, FAILURE_USAGE, "parameters go by name, in an object");
    for (guint i = 0; i < request->n_arguments; i++) {
        const char *name = request->arguments[i].name;
        const json_t *value = request->arguments[i].value;
        const Param param = find_param(required | optional, name);

        if (param == PARAMS)
            return fail(error, FAILURE_USAGE, "%s has no parameter '%s'", request->method, name);
        if (json_is_null(value) && param != PARAM_MATCH)
            continue;
        if (!has_type(&param_specs[param], value))
            return wrong_type(&param_specs[param], error);
        values[param] = value;
        missing &= ~(1U << param);
    }
    if (missing)
        return fail(error, FAILURE_USAGE, "%s needs the parameter '%s'", request->method,
                    param_specs[g_bit_nth_lsf(missing, -1)].name);
    return TRUE;
}
