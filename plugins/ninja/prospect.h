/* How good a position is, to the solver and to the fair player alike. */
#pragma once

#include <glib.h>

struct prospect {
    double win;
    double relics; /* expected at the end */
};

/* Adds in one of the things that may happen next. */
static inline void prospect_add(struct prospect *sum, double chance, struct prospect outcome)
{
    sum->win += chance * outcome.win;
    sum->relics += chance * outcome.relics;
}

/* What a ninja can expect who is caught, or else gets in. */
static inline struct prospect prospect_sneak(int stealth, struct prospect if_caught,
                                             struct prospect if_not)
{
    const double caught = 1.0 / (stealth + 1);
    struct prospect sum = {0};

    prospect_add(&sum, caught, if_caught);
    prospect_add(&sum, 1 - caught, if_not);
    return sum;
}

/* Equal chances reached by different sums differ by rounding, which must not decide a tie. */
static inline gboolean prospect_is_better(struct prospect a, struct prospect b)
{
    const double tolerance = 1e-13 * MAX(a.win, b.win);

    return ABS(a.win - b.win) > tolerance ? a.win > b.win : a.relics > b.relics;
}
