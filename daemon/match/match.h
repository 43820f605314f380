/* A match in memory: its record, and the requests that are taking turns with it. */
#pragma once

#include "engine/engine.h"

/* Matches by name: the stored ones, or one connection's temporary ones. Starts as zero. */
typedef struct {
    GHashTable *matches; /* NULL while there are none */
    gsize record_bytes;
} MatchSet;

/* A request's place in the queue for a match. Starts as zero but for its task. */
typedef struct {
    Task *task; /* woken when it is the first, or the match has gone */
    gboolean is_queued;
    GList link;
} Claim;

typedef struct {
    gint64 id; /* the store's; negative for a temporary match */
    char *name;
    Record *record;
    ReplayHandle *handle; /* in the record; NULL until it is needed */

    /* Those of the requests that need its replay or will change its record. The first has
     * the match to itself, so one replay serves them all. */
    GQueue claims;

    /* The commit's. */
    gboolean is_changed;
    gsize stored;    /* bytes of moves in the store */
    gsize unchanged; /* how many of them the record still begins with */

    /* The registry's. */
    MatchSet *set;
    GList link;
    gsize record_bytes;
    gsize bytes; /* charged to the budget; 0 while off the list of recent matches */
    gboolean was_used;
} Match;

static inline gboolean match_is_temporary(const Match *match)
{
    return match->id < 0;
}

/* Takes over both. `record` has only moves that the match's record begins with. */
void match_rewind(Match *match, Record *record, ReplayHandle *handle);

/* Appends a view as a game gave it, with the match's name put first. */
void match_write_view(GString *out, const char *name, const GString *view);
