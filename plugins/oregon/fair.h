/* The fair player. */
#pragma once

#include "chart.h"

typedef struct {
    const char *move; /* a constant */
    double win_chance;
} Advice;

Advice fair_advice(const Chart *chart);
