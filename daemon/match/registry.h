/* The matches in memory. A stored match comes in on first use, and leaves when it has been idle
 * or the budget is spent, so that memory does not grow with the store. */
#pragma once

#include "engine/engine.h"
#include "store/store.h"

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

/* A match in memory: its record, and the requests that are taking turns with it. */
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
    Stored stored;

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

/* Appends the fields of a view: the match's name, and then those that a game gave. */
void match_write_view(GString *out, const char *name, const GString *view);

typedef struct Registry Registry;

Registry *registry_new(gsize budget);
void registry_free(Registry *registry);

/* `set` is a connection's, or NULL for the stored matches. */
Match *registry_find(const Registry *registry, const MatchSet *set, const char *name);
Match *registry_add(Registry *registry, MatchSet *set, gint64 id, const char *name, Record *record);

/* Frees the match. Its claims are woken, and find themselves in no queue. */
void registry_drop(Registry *registry, Match *match);
void registry_clear_set(Registry *registry, MatchSet *set);

gint64 registry_next_temporary_id(Registry *registry);

/* Joins the match's claims if it has not yet, and returns whether it is the first. If not, it is
 * woken when it is. A match stays in memory while it has any. */
gboolean registry_claim(Match *match, Claim *claim);

/* Leaves them, and has the match weighed again. */
void registry_release(Registry *registry, Match *match, Claim *claim);

/* Marks the match as just used, and weighs it again. */
void registry_touch(Registry *registry, Match *match);

/* Frees the replays in games that have been replaced, so that those can go. */
void registry_drop_retired(Registry *registry);

gboolean registry_is_over_budget(const Registry *registry);

/* Only while no change is waiting for its commit. */
void registry_trim(Registry *registry);
