#include "costs.h"

#include <math.h>

/* A smaller cost in score is no mistake, and one that rounds to 0 is not mentioned. */
#define LEAST_MISTAKE 0.25
#define LEAST_SCORE 0.05

double turn_figure(const json_t *turn, const char *key)
{
    const json_t *number = json_object_get(turn, key);

    return json_is_number(number) ? json_number_value(number) : NAN;
}

double turns_add_up(const json_t *turns, const char *key)
{
    double sum = 0;

    for (gsize i = 0; i < json_array_size(turns); i++)
        sum += turn_figure(json_array_get(turns, i), key);
    return sum;
}

double turn_chance_after(const json_t *turn)
{
    return turn_figure(turn, "win_chance") - turn_figure(turn, "choice_cost") +
           turn_figure(turn, "luck");
}

gboolean turn_is_mistake(const json_t *turn)
{
    const char *hint = jsontext_get_string(turn, "hint");
    const double chance = turn_figure(turn, "choice_cost");
    const double score = turn_figure(turn, "score_cost");

    if (isnan(chance) && isnan(score))
        return hint && g_strcmp0(hint, jsontext_get_string(turn, "move")) != 0;
    return percent(fmax(chance, 0)) > 0 || score >= LEAST_MISTAKE;
}

double turn_regret(const json_t *turn, double stake)
{
    return fmax(turn_figure(turn, "choice_cost"), 0) +
           fmax(turn_figure(turn, "score_cost"), 0) / stake;
}

double review_stake(const json_t *review)
{
    return fmax(fabs(turn_figure(review, "score")) +
                    turns_add_up(json_object_get(review, "turns"), "score_cost"),
                1);
}

char *costs_describe(const json_t *review, double score, double chance, const char *chance_words)
{
    const char *unit = jsontext_get_string(review, "score_unit");
    const gboolean is_round =
        score >= 10 || (score > 1.5 && fabs(score - round(score)) < LEAST_SCORE);
    g_autoptr(GString) words = g_string_new(NULL);

    if (score >= LEAST_SCORE) {
        g_string_append_printf(words, "%.*f ", is_round ? 0 : 1, score);
        text_append_escaped(words, unit ? unit : "points", "");
    }
    if (percent(fmax(chance, 0)) > 0)
        g_string_append_printf(words, "%s%ld%% %s", words->len > 0 ? ", and " : "", percent(chance),
                               chance_words);
    return words->len > 0 ? g_strdup(words->str) : NULL;
}

char *turn_describe_mistake(const json_t *review, const json_t *turn)
{
    g_autofree char *hint = text_escaped(jsontext_get_string(turn, "hint"));
    g_autofree char *cost = costs_describe(review, turn_figure(turn, "score_cost"),
                                           turn_figure(turn, "choice_cost"), "of your chance");

    return cost ? g_strdup_printf(" cost %s; `%s` was better.", cost, hint)
                : g_strdup_printf(", where the hint was `%s`.", hint);
}

char *turns_describe_cost(const json_t *review, const json_t *turns)
{
    const double score = turns_add_up(turns, "score_cost");
    const double chance = turns_add_up(turns, "choice_cost");
    g_autofree char *cost = costs_describe(review, score, chance, "of your chance to win");

    if (isnan(score) && isnan(chance))
        return NULL;
    return g_strdup_printf("Choices cost you %s.", cost ? cost : "nothing");
}

long percent(double chance)
{
    return lround(100 * chance);
}

const char *plural(long count)
{
    return count == 1 ? "" : "s";
}
