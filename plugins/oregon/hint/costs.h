/* What the way to the end is likely to cost from each square. */
#pragma once

#include "belief.h"
#include "shown.h"

enum {
    CRUMBS = 16, /* to one food; costs are in these, so as to be whole numbers */
    NO_WAY = G_MAXINT / 2,
};

typedef struct {
    int price;   /* of entering this square: its cost, or a guess at it */
    int onward;  /* of the way after this square, or NO_WAY */
    int next;    /* the cell that the way goes on to, or 0 where it ends */
    int rank;    /* from 1, in order of price plus onward; `next` always has a lower one */
    int options; /* the ways on from here that have been weighed */
} Cost;

/* One for each cell; free it with g_free(). Apart from the squares that the food no longer pays
 * for, it does not depend on the player. */
Cost *costs_estimate(const Shown *shown, const Belief *belief);
