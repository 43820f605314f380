/* What a match says about skill and luck, and no more than that. */
#pragma once

#include "chart.h"

#include "common/protocol.h"

/* Point 0 is the start. Point N has the chance after turn N, and is marked if that turn's move was
 * not the fair player's. There is at least one turn. Returns a paragraph. */
char *verdict_write(const ChartPoint *points, gsize n_turns, Status status);

/* A chance as a whole percentage. Only what is certain is 0 or 100. */
int verdict_percent(double chance);
