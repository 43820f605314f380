/* The fair player's chance of winning. */
#pragma once

#include "costs.h"

/* Whether the forecast way is known throughout, and the food pays for it. */
gboolean is_sure_win(const Chart *chart, const Forecast *forecast);

double win_chance(const Chart *chart, const Forecast *forecast);
