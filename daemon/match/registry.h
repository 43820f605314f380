/* The matches in memory. A stored match comes in on first use, and leaves when it has been idle
 * or the budget is spent, so that memory does not grow with the store. */
#pragma once

#include "game/replay.h"

typedef struct Match Match;

/* Matches by name: the stored ones, or one connection's temporary ones. */
typedef struct {
    GHashTable *matches; /* NULL while there are none */
    gsize record_bytes;
} Shelf;

struct Match {
    gint64 id; /* the store's; negative for a temporary match */
    char *name;
    Record *record;
    Replay *replay; /* at the record's last turn, and sharing it; NULL until it is needed */

    /* The commit's. */
    gboolean is_changed;
    gsize stored;    /* bytes of moves in the store */
    gsize unchanged; /* how many of them the record still begins with */

    /* The registry's. */
    Shelf *shelf;
    GList link;
    gsize record_bytes;
    gsize bytes; /* charged to the budget; 0 while off the list of recent matches */
    gboolean was_used;
};

typedef struct Registry Registry;

Registry *registry_new(gsize budget);
void registry_free(Registry *registry);

/* `shelf` is a connection's, or NULL for the stored matches. */
Match *registry_find(const Registry *registry, const Shelf *shelf, const char *name);
Match *registry_add(Registry *registry, Shelf *shelf, gint64 id, const char *name, Record *record);
void registry_drop(Registry *registry, Match *match);
void registry_clear_shelf(Registry *registry, Shelf *shelf);

gint64 registry_next_temporary_id(Registry *registry);

/* Gives the match a replay (taken over), and with it that replay's record. */
void registry_set_replay(Registry *registry, Match *match, Replay *replay);

/* Marks the match as just used, and weighs it again. */
void registry_touch(Registry *registry, Match *match);

gboolean registry_is_over_budget(const Registry *registry);

/* Only while no change is waiting for its commit. */
void registry_trim(Registry *registry);

static inline gboolean match_is_temporary(const Match *match)
{
    return match->id < 0;
}
