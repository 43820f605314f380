/* How much of a count of wins may be luck. */
#pragma once

#include <glib.h>

typedef struct {
    double low;
    double high;
} Interval;

/* Wilson's 95% score interval for the rate of winning. There is at least one match. */
Interval statistics_wilson(gint64 wins, gint64 matches);

/* The p-value of the exact two-sided McNemar test, from the seeds that just one of two bots won. */
double statistics_mcnemar(gint64 only_one, gint64 only_other);
