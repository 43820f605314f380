/* The figures of a review's turns, and the points in which people are told them. */
#pragma once

#include "common/jsontext.h"

/* Such as "choice_cost"; NAN if the game could not say. */
double turn_figure(const json_t *turn, const char *key);

/* NAN if some turn has none. */
double turns_add_up(const json_t *turns, const char *key);

/* The chance of winning after the turn's choice and its luck; NAN if the game could not say. */
double turn_chance_after(const json_t *turn);

long percent(double chance);

/* The ending of a noun that counts them. */
const char *plural(long count);
