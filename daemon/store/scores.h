/* Each game's results, over all the stored matches.
 *
 * A large store keeps a tally for each block of ids, which a trigger deletes when a match in the
 * block ends, is reopened or is removed. So the tallies are only a cache: they are made as they are
 * needed, and a release that does not know of them still keeps them true. */
#pragma once

#include "database.h"

typedef struct {
    gint64 finished;
    gint64 won;
    gint64 best_score; /* these three mean nothing unless one is finished */
    gint64 best_id;    /* the oldest, in a tie */
    char *best_match;
} Score;

typedef struct Scoring Scoring;

Scoring *scoring_new(Database *database);
void scoring_free(Scoring *scoring);

/* Only while no commit is pending. */
Step scoring_step(Scoring *scoring, gint64 deadline, GError **error);

/* Maps the name of each game that has a match to its Score. */
GHashTable *scoring_result(const Scoring *scoring);

/* Whether a statement of the schema is one that makes the cache. */
gboolean scores_own_schema(const char *sql);

void scores_drop_cache(Database *database);
