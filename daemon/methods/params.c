#include "params.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <string.h>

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
