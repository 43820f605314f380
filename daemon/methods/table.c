/* What each method takes, and the one place where that is checked. */
#include "methods.h"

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
    [PARAM_COUNT] = {"count", TYPE_INTEGER, 0, G_MAXINT64},
    [PARAM_EXPORT] = {"export", TYPE_OBJECT, 0, 0},
    [PARAM_GAME] = {"game", TYPE_STRING, 0, 0},
    [PARAM_LIMIT] = {"limit", TYPE_INTEGER, 1, 10000},
    [PARAM_MAP] = {"map", TYPE_STRING, 0, 0},
    [PARAM_MATCH] = {"match", TYPE_STRING, 0, 0},
    [PARAM_MATCHES] = {"matches", TYPE_ARRAY, 0, 0},
    [PARAM_MOVE] = {"move", TYPE_STRING, 0, 0},
    [PARAM_NAME] = {"name", TYPE_STRING, 0, 0},
    [PARAM_OLDER_THAN] = {"older_than", TYPE_NUMBER, 0, G_MAXINT32},
    [PARAM_OPTIONS] = {"options", TYPE_OBJECT, 0, 0},
    [PARAM_RANDOM] = {"random", TYPE_BOOLEAN, 0, 0},
    [PARAM_SEED] = {"seed", TYPE_INTEGER, 0, HIGHEST_SEED},
    [PARAM_STATUS] = {"status", TYPE_STRING, 0, 0},
    [PARAM_TEMPORARY] = {"temporary", TYPE_BOOLEAN, 0, 0},
    [PARAM_TIME] = {"time", TYPE_NUMBER, 0, LONGEST_SOLVE_SECONDS},
    [PARAM_TURN] = {"turn", TYPE_INTEGER, 0, G_MAXINT64},
    [PARAM_USE] = {"use", TYPE_BOOLEAN, 0, 0},
};

#define P(name) (1U << PARAM_##name)
#define ADDING (P(NAME) | P(USE) | P(TEMPORARY))
#define FILTERS (P(GAME) | P(STATUS) | P(OLDER_THAN))

typedef struct {
    const char *name;
    gboolean (*run)(Call *call, GError **error);
    guint required;
    guint optional;
    /* It joins the pending commit. Other methods finish that first, and so see only what is stored.
     */
    gboolean shares_commit;
} Method;

static const Method methods[] = {
    {"move", method_move, P(MOVE), P(MATCH) | P(AT_TURN), TRUE},
    {"show", method_show, 0, P(MATCH), FALSE},
    {"status", method_status, 0, 0, FALSE},
    {"new", method_new, P(GAME), P(MAP) | P(RANDOM) | P(SEED) | P(OPTIONS) | ADDING, TRUE},
    {"watch", method_watch, 0, P(MATCH), FALSE},
    {"solve", method_solve, 0, P(MATCH) | P(TIME), FALSE},
    {"log", method_log, 0, P(MATCH), FALSE},
    {"undo", method_undo, 0, P(MATCH) | P(COUNT), TRUE},
    {"fork", method_fork, 0, P(MATCH) | P(TURN) | ADDING, TRUE},
    {"export", method_export, 0, P(MATCH), FALSE},
    {"import", method_import, P(EXPORT), ADDING, TRUE},
    {"verify", method_verify, P(EXPORT), P(MAP) | P(SEED) | P(OPTIONS), FALSE},
    {"list", method_list, 0, FILTERS | P(AFTER) | P(LIMIT), FALSE},
    {"use", method_use, P(MATCH), 0, TRUE},
    {"rm", method_rm, 0, P(MATCHES) | FILTERS, FALSE},
    {"games", method_games, 0, 0, FALSE},
    {"rules", method_rules, P(GAME), 0, FALSE},
    {"generate", method_generate, P(GAME), P(SEED) | P(OPTIONS), FALSE},
    {"reload", method_reload, 0, 0, FALSE},
    {"stop", method_stop, 0, 0, FALSE},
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

static Param find_param(guint allowed, const char *name)
{
    Param param = 0;

    while (param < PARAMS && !(allowed & 1U << param && strcmp(param_specs[param].name, name) == 0))
        param++;
    return param;
}

/* An unknown parameter is refused: a misspelt `at_turn` must not play the move regardless. Nor
 * does null mean absent for a match, or a client's unset variable would pick the current one. */
static gboolean read_params(Call *call, const Method *method, const Request *request,
                            GError **error)
{
    guint missing = method->required;

    memset(call->params, 0, sizeof call->params);
    if (request->is_positional)
        return fail(error, FAILURE_USAGE, "parameters go by name, in an object");
    for (guint i = 0; i < request->n_arguments; i++) {
        const char *name = request->arguments[i].name;
        const json_t *value = request->arguments[i].value;
        const Param param = find_param(method->required | method->optional, name);

        if (param == PARAMS)
            return fail(error, FAILURE_USAGE, "%s has no parameter '%s'", method->name, name);
        if (json_is_null(value) && param != PARAM_MATCH)
            continue;
        if (!has_type(&param_specs[param], value))
            return wrong_type(&param_specs[param], error);
        call->params[param] = value;
        missing &= ~(1U << param);
    }
    if (missing)
        return fail(error, FAILURE_USAGE, "%s needs the parameter '%s'", method->name,
                    param_specs[g_bit_nth_lsf(missing, -1)].name);
    return TRUE;
}

gboolean method_run(Call *call, const Request *request, GError **error)
{
    const Service *service = call->service;

    for (const Method *method = methods; method < methods + G_N_ELEMENTS(methods); method++) {
        if (strcmp(method->name, request->method) != 0)
            continue;
        if (!read_params(call, method, request, error))
            return FALSE;
        if (!method->shares_commit || registry_is_over_budget(service->registry))
            commit_finish(service->commit);
        call->is_temporary = FALSE;
        return method->run(call, error);
    }
    return fail(error, FAILURE_NO_SUCH_METHOD, "there is no method '%s'", request->method);
}
