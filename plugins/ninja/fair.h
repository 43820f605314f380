/* The fair player. */
#pragma once

#include "shown.h"

struct advice {
    int room; /* from 0, row by row */
    double win_chance;
};

struct advice fair_advice(const struct shown *shown);
