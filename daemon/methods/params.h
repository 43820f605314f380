/* The parameters that methods take, and the one place where their types are checked. */
#pragma once

#include "rpc/request.h"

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
    PARAMS,
} Param;

/* A bit for each Param. */
typedef guint32 ParamSet;
G_STATIC_ASSERT(PARAMS <= 32);
#define P(name) (1U << PARAM_##name)

/* Sets each of `values` to the request's, or to NULL. */
gboolean params_read(const json_t *values[PARAMS], const Request *request, ParamSet required,
                     ParamSet optional, GError **error);
