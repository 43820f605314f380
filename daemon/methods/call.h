/* One request as a method sees it, and the steps that methods share.
 *
 * A method that needs long (a long replay, a solver) fails with FAILURE_UNFINISHED, and is run
 * again from its start after other clients have had a turn. So it changes nothing before its last
 * such step, and keeps its work in the Call. */
#pragma once

#include "service.h"

#include "common/failure.h"

typedef enum {
    PARAM_AFTER,
    PARAM_AT_TURN,
    PARAM_COUNT,
    PARAM_EXPORT,
    PARAM_GAME,
    PARAM_LIMIT,
    PARAM_MAP,
    PARAM_MATCH,
    PARAM_MATCHES,
    PARAM_MOVE,
    PARAM_NAME,
    PARAM_OLDER_THAN,
    PARAM_OPTIONS,
    PARAM_RANDOM,
    PARAM_SEED,
    PARAM_STATUS,
    PARAM_TEMPORARY,
    PARAM_TIME,
    PARAM_TURN,
    PARAM_USE,
    PARAMS,
} Param;

typedef struct {
    /* The connection's. */
    Service *service;
    Outbox *outbox;
    Shelf temporaries;
    GString *result; /* the method appends its JSON here */

    const json_t *params[PARAMS]; /* of the right types; NULL if absent */
    gboolean is_temporary;        /* about a temporary match, so the store cannot fail it */
    gint64 deadline;              /* monotonic: when to let other clients have a turn */

    /* Kept from one attempt to the next. */
    Record *source;
    Replay *replay; /* following `source` */
    SolveJob *job;
} Call;

/* Drops what was kept between attempts. */
void call_reset(Call *call);

const char *call_string(const Call *call, Param param);
gint64 call_integer(const Call *call, Param param, gint64 absent);
gboolean call_flag(const Call *call, Param param);

/* Appends `value` (taken over) as the result, and returns TRUE. */
gboolean call_return(Call *call, json_t *value);

/* A match that is in memory; the connection's temporary ones hide stored ones of their name. */
Match *call_find_loaded(const Call *call, const char *name);
gboolean call_no_such_match(Call *call, const char *name, GError **error);

/* The match that the request is about: with its record at least, or with its replay too. */
Match *call_match(Call *call, GError **error);
Match *call_playable_match(Call *call, GError **error);

/* A new replay of a record, or of a match, up to `turn`. The caller frees it. */
Replay *call_replay(Call *call, const GamedGame *game, Record *source, guint turn, GError **error);
Replay *call_replay_match(Call *call, const Match *match, guint turn, GError **error);

/* Makes a match of `replay` (taken over), as `name`, `use` and `temporary` say, and shows it. */
gboolean call_add_match(Call *call, Replay *replay, GError **error);
