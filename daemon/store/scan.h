/* Going through the matches' rows a slice at a time, by age or by name. */
#pragma once

#include "store.h"

typedef struct {
    const char *game; /* or NULL */
    gint64 status;    /* or -1 */
    gint64 updated_by;
} Filter;

#define FILTER_ALL ((Filter){.status = -1, .updated_by = G_MAXINT64})

/* Returns whether to go on. The row lasts only for the call. */
typedef gboolean (*RowFunc)(const Row *row, gpointer data);

typedef struct {
    Filter filter;
    gint64 after; /* the id of the last match that was looked at, or 0 */

    /* If set, the names that begin so, in their order. Otherwise the oldest match is first. */
    const char *prefix;
    gboolean is_reversed;
    char *after_name;
} Scan;

void scan_clear(Scan *scan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scan, scan_clear)

/* Visits the rows that pass the filter. It is done at the end, or when `visit` says so. */
Step scan_step(Scan *scan, Database *database, gint64 deadline, RowFunc visit, gpointer data,
               GError **error);

/* Visits a game's unfinished matches, the one that changed last first. It has an index, and so
 * needs no slices. */
gboolean scan_latest(Database *database, const char *game, RowFunc visit, gpointer data,
                     GError **error);

/* One game's results. */
typedef struct {
    gint64 finished;
    gint64 won;
    gint64 best_score; /* these two mean nothing unless one is finished */
    char *best_match;  /* the oldest, in a tie */
} Score;

/* A table that maps the name of each game that has a match to its Score. */
GHashTable *scores_new(void);

/* Counts a match into that table. For a scan of them all, oldest first. */
gboolean scores_add_row(const Row *row, gpointer scores);
