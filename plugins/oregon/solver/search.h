/* The search for the way that leaves the most food. */
#pragma once

#include "../paths/cheapest.h"

#include <gamed/game.h>

/* Go to each stop in turn over free land, hunting every hare that is free to reach; then take the
 * cheapest way from the last stop. */
typedef struct {
    GArray *stops; /* cells; the caller frees it. Empty if no winning way was found */
    gboolean proven;
} Plan;

/* The player stands on `start` with `layout->food`. */
Plan search_plan(const GamedHost *host, const Layout *layout, const Way *ways, int start);
