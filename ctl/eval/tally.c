#include "tally.h"

#include <math.h>
#include <stdio.h>

#define Z_95 1.959963984540054

void tally_clear(Tally *tally)
{
    g_clear_pointer(&tally->first_refusal, g_free);
    g_clear_pointer(&tally->first_course, g_free);
}

void tally_add(Tally *tally, const Outcome *outcome)
{
    const json_t *line = outcome->line;

    tally->matches++;
    tally->wins += g_strcmp0(jsontext_get_string(line, "status"), "won") == 0;
    tally->score += json_number_value(json_object_get(line, "score"));
    tally->forfeits[outcome->forfeit]++;
    tally->best_wins += json_number_value(json_object_get(line, "best_win_probability"));
    tally->best_score += json_number_value(json_object_get(line, "best_score"));
    tally->best_proven += json_is_true(json_object_get(line, "best_proven"));
    if (outcome->refusal && !tally->first_refusal)
        tally->first_refusal = g_strdup_printf(
            "seed %" G_GINT64_FORMAT ": %s", jsontext_get_integer(line, "seed"), outcome->refusal);
    if (!tally->first_course)
        tally->first_course = g_strdup(outcome->course);
    tally->courses_differ |= !g_str_equal(tally->first_course, outcome->course);
}

static void print_win_rate(const Tally *tally)
{
    const double n = (double)tally->matches;
    const double rate = (double)tally->wins / n;

    printf("win rate:   %.1f%% ", 100 * rate);
    if (tally->matches > 1 && !tally->courses_differ) {
        puts("(every match went exactly alike, so there is no interval)");
        return;
    }

    /* Wilson's score interval. */
    const double weight = Z_95 * Z_95 / n;
    const double centre = (rate + weight / 2) / (1 + weight);
    const double reach = Z_95 * sqrt((rate * (1 - rate) + weight / 4) / n) / (1 + weight);
    printf("(95%% interval: %.1f%% to %.1f%%)\n", 100 * MAX(centre - reach, 0),
           100 * (centre + reach));
}

static void print_forfeits(const Tally *tally)
{
    const char *separator = " (";

    printf("forfeits:   %" G_GINT64_FORMAT, tally->matches - tally->forfeits[FORFEIT_NONE]);
    for (Forfeit forfeit = FORFEIT_NONE + 1; forfeit < FORFEITS; forfeit++) {
        if (tally->forfeits[forfeit] > 0) {
            printf("%s%s %" G_GINT64_FORMAT, separator, forfeit_name(forfeit),
                   tally->forfeits[forfeit]);
            separator = ", ";
        }
    }
    puts(tally->forfeits[FORFEIT_NONE] < tally->matches ? ")" : "");
}

void tally_print(const Tally *tally, gboolean against_best)
{
    const double n = (double)tally->matches;

    printf("matches:    %" G_GINT64_FORMAT "\nwins:       %" G_GINT64_FORMAT "\n", tally->matches,
           tally->wins);
    print_win_rate(tally);
    printf("mean score: %.2f\n", tally->score / n);
    print_forfeits(tally);
    if (tally->first_refusal)
        printf("refused:    %s\n", tally->first_refusal);
    if (against_best)
        printf("best play:  win rate %.1f%%, mean score %.2f (%" G_GINT64_FORMAT
               " of %" G_GINT64_FORMAT " proven)\n",
               100 * tally->best_wins / n, tally->best_score / n, tally->best_proven,
               tally->matches);
}
