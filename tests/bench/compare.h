/* A row of the benchmark: the ratio of two measures, beside its target. */
#pragma once

#include <glib.h>

/* One side of a comparison. */
typedef double (*Measure)(gconstpointer setting);

typedef struct {
    const char *name;
    const char *unit;
    double target; /* or 0 for none */
    gboolean is_floor;
    Measure measure[2];
    gconstpointer setting[2];
} Comparison;

/* The two sides take turns, so that a slow spell of the machine hits both. */
void compare(Comparison comparison);

const char *verdict(double figure, double target, gboolean is_floor);
