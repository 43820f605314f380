/* The sum of one bot's matches, and how much of it may be luck. */
#pragma once

#include "outcome.h"

typedef struct {
    double low;
    double high;
} Interval;

/* Wilson's 95% score interval for the rate of winning. There is at least one match. */
Interval statistics_wilson(gint64 wins, gint64 matches);

/* The p-value of the exact two-sided McNemar test, from the seeds that just one of two bots won. */
double statistics_mcnemar(gint64 only_one, gint64 only_other);

/* The two-sided p-value of a paired test of the mean: the chance of so large a sum if each
 * difference were as likely to have the other sign, by the normal approximation. */
double statistics_sign_flip(const double *differences, guint count);

typedef struct {
    guint player;
    gint64 matches;
    gint64 wins;
    double score;
    gint64 forfeits[FORFEITS];
    GArray *endings; /* of each match, if there are other bots to compare them with */
    double best_wins;
    double best_score;
    gint64 best_proven;
    json_t *first_forfeits[FORFEITS]; /* the outcomes, or NULL */
    json_t *first_refusal;            /* likewise */
    json_t *first_loss;               /* one that was played to its end, if there is any */
    char *first_course;
    gboolean courses_differ;

    /* tally_rank() sets these. A p-value is the chance that equal bots show such a gap to the best
     * one in any pair. */
    guint rank;
    double p_value;
    double score_p_value;
} Tally;

Tally *tally_new(guint player);
void tally_free(Tally *tally);

/* The player has an outcome in the round. */
void tally_add(Tally *tally, const Round *round);

gint64 tally_forfeits(const Tally *tally);

/* Whether it played one and the same match several times, which is evidence of nothing. */
gboolean tally_is_one_match_repeated(const Tally *tally);

/* Those of `tallies` that have a match: by wins, then by score, then as they were given. */
GPtrArray *tally_rank(const GPtrArray *tallies);
