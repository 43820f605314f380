/* The cheapest way from every square to the end, counting nothing for hares. */
#pragma once

#include "../layout.h"

enum {
    UNREACHABLE = G_MAXINT / 2,
};

typedef struct {
    int cost; /* of the squares after this one, or UNREACHABLE */
    int next; /* the cell to go to */
} Way;

/* One Way for each cell. Free it with g_free(). */
Way *cheapest_ways(const Layout *layout);
