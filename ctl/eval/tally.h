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

typedef struct {
    guint player;
    gint64 matches;
    gint64 wins;
    double score;
    gint64 forfeits[FORFEITS];
    gint64 *wins_over; /* by other player: the seeds that this one won and that one did not */
    double best_wins;
    double best_score;
    gint64 best_proven;
    json_t *first_forfeits[FORFEITS]; /* the outcomes, or NULL */
    json_t *first_refusal;            /* likewise */
    json_t *first_loss;               /* one that was played to its end, if there is any */
    char *first_course;
    gboolean courses_differ;
} Tally;

Tally *tally_new(guint player, guint n_players);
void tally_free(Tally *tally);

/* The player has an outcome in the round. */
void tally_add(Tally *tally, const Round *round);

gint64 tally_forfeits(const Tally *tally);

/* Whether it played one and the same match several times, which is evidence of nothing. */
gboolean tally_is_one_match_repeated(const Tally *tally);

/* Those of `tallies` that have a match: by wins, then by score, then as they were given. */
GPtrArray *tally_rank(const GPtrArray *tallies);

/* The chance of a gap this large between two bots that are equally good. */
double tally_p_value(const Tally *one, const Tally *other);
