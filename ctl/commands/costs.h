/* The figures of a review's turns, and the words in which people are told them. */
#pragma once

#include "common/jsontext.h"

/* Such as "choice_cost"; NAN if the game could not say. */
double turn_figure(const json_t *turn, const char *key);

/* NAN if some turn has none. */
double turns_add_up(const json_t *turns, const char *key);

/* The chance of winning after the turn's choice and its luck; NAN if the game could not say. */
double turn_chance_after(const json_t *turn);

/* Whether either of its costs is worth a word. If it has neither, whether it was not the hint. */
gboolean turn_is_mistake(const json_t *turn);

/* Both costs as one figure, in which losing a score of `stake` weighs as much as a sure win. */
double turn_regret(const json_t *turn, double stake);

/* Such a stake: the score that the review's match might have had, and at least 1. */
double review_stake(const json_t *review);

/* Such as "35 food, and 1% of your chance"; NULL if neither cost is worth a word. Either may be
 * NAN. `chance_words` follow the percentage. */
char *costs_describe(const json_t *review, double score, double chance, const char *chance_words);

/* What is said of a mistake after its move: " cost 5 food; `left` was better." */
char *turn_describe_mistake(const json_t *review, const json_t *turn);

/* What all the choices cost, as a sentence; NULL if the game cannot say. */
char *turns_describe_cost(const json_t *review, const json_t *turns);

long percent(double chance);

/* The ending of a noun that counts them. */
const char *plural(long count);
