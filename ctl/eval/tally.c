#include "tally.h"

#include "cli/fields.h"

#include <float.h>
#include <math.h>

#define Z_95 1.959963984540054

Interval statistics_wilson(gint64 wins, gint64 matches)
{
    const double n = (double)matches;
    const double rate = (double)wins / n;
    const double weight = Z_95 * Z_95 / n;
    const double centre = (rate + weight / 2) / (1 + weight);
    const double reach = Z_95 * sqrt((rate * (1 - rate) + weight / 4) / n) / (1 + weight);

    return (Interval){.low = MAX(centre - reach, 0), .high = MIN(centre + reach, 1)};
}

/* Twice the chance that n tosses of a coin give k heads or fewer. The tail is summed from its
 * largest term down and as a multiple of it, since 2^n and the binomials soon overflow. */
double statistics_mcnemar(gint64 only_one, gint64 only_other)
{
    const gint64 n = only_one + only_other;
    const gint64 k = MIN(only_one, only_other);
    long double term = 1;
    long double tail = 1;

    if (n - k <= k + 1)
        return 1;
    for (gint64 heads = k; heads > 0 && term > tail * LDBL_EPSILON; heads--) {
        term *= (long double)heads / (long double)(n - heads + 1);
        tail += term;
    }

    const long double log_largest = lgammal((long double)(n + 1)) - lgammal((long double)(k + 1)) -
                                    lgammal((long double)(n - k + 1)) - (long double)n * logl(2);
    return (double)(2 * tail * expl(log_largest));
}

Tally *tally_new(guint player, guint n_players)
{
    Tally *tally = g_new0(Tally, 1);

    tally->player = player;
    tally->wins_over = g_new0(gint64, n_players);
    return tally;
}

void tally_free(Tally *tally)
{
    g_free(tally->wins_over);
    for (Forfeit forfeit = 0; forfeit < FORFEITS; forfeit++)
        json_decref(tally->first_forfeits[forfeit]);
    json_decref(tally->first_refusal);
    json_decref(tally->first_loss);
    g_free(tally->first_course);
    g_free(tally);
}

static void note_firsts(Tally *tally, json_t *outcome)
{
    json_t **first_forfeit = &tally->first_forfeits[outcome_forfeit(outcome)];

    if (!*first_forfeit)
        *first_forfeit = json_incref(outcome);
    if (!tally->first_refusal && jsontext_get_string(outcome, "refusal"))
        tally->first_refusal = json_incref(outcome);
    if (view_has_status(outcome, "won") || view_has_status(tally->first_loss, "lost"))
        return;
    if (!tally->first_loss || view_has_status(outcome, "lost")) {
        json_decref(tally->first_loss);
        tally->first_loss = json_incref(outcome);
    }
}

void tally_add(Tally *tally, const Round *round)
{
    json_t *outcome = round->outcomes[tally->player];
    const json_t *best = round_best_play(round);
    const char *course = jsontext_get_string(outcome, "course");

    tally->matches++;
    tally->score += json_number_value(json_object_get(outcome, "score"));
    tally->forfeits[outcome_forfeit(outcome)]++;
    if (view_has_status(outcome, "won")) {
        tally->wins++;
        for (guint i = 0; i < round->n_outcomes; i++)
            tally->wins_over[i] += !view_has_status(round->outcomes[i], "won");
    }
    tally->best_wins += json_number_value(json_object_get(best, "best_win_probability"));
    tally->best_score += json_number_value(json_object_get(best, "best_score"));
    tally->best_proven += json_is_true(json_object_get(best, "best_proven"));
    note_firsts(tally, outcome);
    if (!tally->first_course)
        tally->first_course = g_strdup(course);
    tally->courses_differ |= !course || g_strcmp0(tally->first_course, course) != 0;
}

gint64 tally_forfeits(const Tally *tally)
{
    return tally->matches - tally->forfeits[FORFEIT_NONE];
}

gboolean tally_is_one_match_repeated(const Tally *tally)
{
    return tally->matches > 1 && !tally->courses_differ;
}

static int compare_tallies(gconstpointer a, gconstpointer b)
{
    const Tally *one = *(const Tally *const *)a;
    const Tally *other = *(const Tally *const *)b;

    if (one->wins != other->wins)
        return one->wins > other->wins ? -1 : 1;
    return (one->score < other->score) - (one->score > other->score);
}

GPtrArray *tally_rank(const GPtrArray *tallies)
{
    GPtrArray *ranked = g_ptr_array_new();

    for (guint i = 0; i < tallies->len; i++)
        if (((const Tally *)tallies->pdata[i])->matches > 0)
            g_ptr_array_add(ranked, tallies->pdata[i]);
    g_ptr_array_sort(ranked, compare_tallies); /* which is stable */
    return ranked;
}

double tally_p_value(const Tally *one, const Tally *other)
{
    return statistics_mcnemar(one->wins_over[other->player], other->wins_over[one->player]);
}
