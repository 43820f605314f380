/* Turns a plan into moves. */
#pragma once

#include "search.h"

/* Appends the moves, which are constant strings, and returns the food that they leave. */
int route_follow(const Plan *plan, const Layout *layout, const Way *ways, int start,
                 GPtrArray *moves);
