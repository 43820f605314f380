/* The sum of a run's matches. */
#pragma once

#include "referee.h"

/* Starts as zero. */
typedef struct {
    gint64 matches;
    gint64 wins;
    double score;
    gint64 forfeits[FORFEITS];
    double best_wins;
    double best_score;
    gint64 best_proven;
    char *first_refusal;
    char *first_course;
    gboolean courses_differ;
} Tally;

void tally_clear(Tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_clear)

void tally_add(Tally *tally, const Outcome *outcome);

/* The tally has at least one match. */
void tally_print(const Tally *tally, gboolean against_best);
