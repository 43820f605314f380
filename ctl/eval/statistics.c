#include "statistics.h"

#include <float.h>
#include <math.h>

#define Z_95 1.959963984540054

Interval statistics_wilson(gint64 wins, gint64 matches)
{
    const double n = (double)matches;
    const double rate = (double)wins / n;
    const double weight = Z_95 * Z_95 / n;
    const double centre = (rate + weight / 2) / (1 + weight);
    const double reach = Z_95 * sqrt((rate * (1 - rate) + weight / 4) / n) / (1 + weight);

    return (Interval){.low = MAX(centre - reach, 0), .high = MIN(centre + reach, 1)};
}

/* Twice the chance that n tosses of a coin give k heads or fewer. The tail is summed from its
 * largest term down and as a multiple of it, since 2^n and the binomials soon overflow. */
double statistics_mcnemar(gint64 only_one, gint64 only_other)
{
    const gint64 n = only_one + only_other;
    const gint64 k = MIN(only_one, only_other);
    long double term = 1;
    long double tail = 1;

    if (n - k <= k + 1)
        return 1;
    for (gint64 heads = k; heads > 0 && term > tail * LDBL_EPSILON; heads--) {
        term *= (long double)heads / (long double)(n - heads + 1);
        tail += term;
    }

    const long double log_largest = lgammal((long double)(n + 1)) - lgammal((long double)(k + 1)) -
                                    lgammal((long double)(n - k + 1)) - (long double)n * logl(2);
    return (double)(2 * tail * expl(log_largest));
}
