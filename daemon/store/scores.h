/* Each game's results, over all the stored matches. */
#pragma once

#include "scan.h"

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
