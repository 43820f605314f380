/* The parameters by which `list`, `rm` and `scores` pick matches. */
#pragma once

#include "call.h"

#include "store/scan.h"

/* Starts as zero, and is kept between runs. */
typedef struct {
    Filter filter; /* once it is read; its game is the request's own text */
    gboolean is_read;
    Scan search; /* for a match of a game that has no plugin */
} FilterReading;

Outcome filter_read(Call *call, FilterReading *reading, GError **error);

/* A step of the store's as a method's outcome. */
Outcome outcome_of_step(Call *call, Step step);
