/* What the way to the end is likely to cost from each square of a chart. */
#pragma once

#include "shown.h"

#include "../generator/terrain.h"

enum {
    CRUMBS = 16, /* to one food; forecasts are in these, so as to be whole numbers */
    NO_WAY = G_MAXINT / 2,
};

typedef struct {
    int price;   /* of entering this square: its cost, or a guess at it */
    int onward;  /* of the way after this square, or NO_WAY */
    int next;    /* the cell that the way goes on to */
    int rank;    /* from 1, in order of price plus onward; `next` always has a lower one */
    int options; /* the ways on from here that have been weighed */
} Outlook;

typedef struct {
    Blend *patches;
    Outlook *outlooks; /* for each cell */
} Forecast;

/* Apart from the squares that the food no longer pays for, it does not depend on the player. */
void forecast_init(Forecast *forecast, const Chart *chart);
void forecast_clear(Forecast *forecast);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Forecast, forecast_clear)
