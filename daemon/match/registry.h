/* The matches in memory. A stored match comes in on first use, and leaves when it has been idle
 * or the budget is spent, so that memory does not grow with the store. */
#pragma once

#include "match.h"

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
