/* One JSON-RPC request, taken apart, and its parameters, checked. */
#pragma once

#include "common/jsontext.h"

enum {
    MOST_ARGUMENTS = 16, /* more than any method takes */
    LONGEST_PLAIN_LINE = 256,
};

typedef struct {
    const char *name;
    json_t *value;
} Argument;

/* The names point into what it was read from; the values are its own. */
typedef struct {
    json_t *id; /* NULL in a notification */
    const char *method;
    Argument arguments[MOST_ARGUMENTS];
    guint n_arguments;
    gboolean is_positional;
} Request;

void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

/* Sets `id` even if the request is invalid, provided the id itself is not. */
gboolean request_from_json(Request *request, const json_t *json, GError **error);

/* A short cut past Jansson, which takes as long to parse a move as the rest of the daemon takes to
 * play it. It reads only a valid request made of plain ASCII strings, booleans and small whole
 * numbers, and returns FALSE for any other line. It writes into `line` either way. */
gboolean request_from_plain_line(Request *request, char *line, gsize length);

/* The parameters that methods take, and the one place where their types are checked. */

typedef enum {
    PARAM_AFTER,
    PARAM_AT_TURN,
    PARAM_CHAINED,
    PARAM_COUNT,
    PARAM_EXPORT,
    PARAM_GAME,
    PARAM_LASTING,
    PARAM_LIMIT,
    PARAM_MAP,
    PARAM_MATCH,
    PARAM_MATCHES,
    PARAM_MOVE,
    PARAM_NAME,
    PARAM_OLDER_THAN,
    PARAM_OPTIONS,
    PARAM_PREFIX,
    PARAM_QUIET,
    PARAM_RANDOM,
    PARAM_REVERSE,
    PARAM_SEED,
    PARAM_STATUS,
    PARAM_TEMPORARY,
    PARAM_TIME,
    PARAM_TURN,
    PARAM_URI,
    PARAM_USE,
    PARAM_WHOLE,
    PARAMS,
} Param;

/* A bit for each Param. */
typedef guint32 ParamSet;
G_STATIC_ASSERT(PARAMS <= 32);
#define P(name) (1U << PARAM_##name)

/* Sets each of `values` to the request's, or to NULL. */
gboolean params_read(const json_t *values[PARAMS], const Request *request, ParamSet required,
                     ParamSet optional, GError **error);
