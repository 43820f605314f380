#include "compare.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROUNDS = 9,
};

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[ROUNDS])
{
    qsort(values, ROUNDS, sizeof *values, compare_numbers);
    return values[ROUNDS / 2];
}

const char *verdict(double figure, double target, gboolean is_floor)
{
    return (is_floor ? figure >= target : figure <= target) ? "met" : "MISSED";
}

void compare(Comparison comparison)
{
    double figures[2][ROUNDS];
    double ratios[ROUNDS];

    for (int round = 0; round < ROUNDS; round++) {
        for (int side = 0; side < 2; side++)
            figures[side][round] = comparison.measure[side](comparison.setting[side]);
        ratios[round] = figures[0][round] / figures[1][round];
    }

    const double ratio = median(ratios);
    g_autofree char *target =
        g_strdup_printf("%s %.2f %s", comparison.is_floor ? ">=" : "<=", comparison.target,
                        verdict(ratio, comparison.target, comparison.is_floor));
    printf("%-38s %5.2f (%.2f-%.2f)  %-14s  %.1f : %.1f %s\n", comparison.name, ratio, ratios[0],
           ratios[ROUNDS - 1], comparison.target > 0 ? target : "", median(figures[0]),
           median(figures[1]), comparison.unit);
    fflush(stdout);
}
