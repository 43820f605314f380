#include "tally.h"

#include "cli/fields.h"

#include <float.h>
#include <math.h>

#define Z_95 1.959963984540054

typedef struct {
    double score;
    gboolean is_won;
} Ending;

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

/* The smallest difference is taken off the sum, which corrects for its coming in steps. */
double statistics_sign_flip(const double *differences, guint count)
{
    double sum = 0;
    double squares = 0;
    double smallest = INFINITY;

    for (guint i = 0; i < count; i++) {
        sum += differences[i];
        squares += differences[i] * differences[i];
        if (differences[i] != 0)
            smallest = MIN(smallest, fabs(differences[i]));
    }
    return fabs(sum) > smallest ? erfc((fabs(sum) - smallest) / sqrt(2 * squares)) : 1;
}

Tally *tally_new(guint player)
{
    Tally *tally = g_new0(Tally, 1);

    tally->player = player;
    tally->endings = g_array_new(FALSE, FALSE, sizeof(Ending));
    return tally;
}

void tally_free(Tally *tally)
{
    g_array_unref(tally->endings);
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
    const json_t *best = round->best;
    const char *course = jsontext_get_string(outcome, "course");
    const Ending ending = {.score = json_number_value(json_object_get(outcome, "score")),
                           .is_won = view_has_status(outcome, "won")};

    tally->matches++;
    tally->wins += ending.is_won;
    tally->score += ending.score;
    tally->forfeits[outcome_forfeit(outcome)]++;
    if (round->n_outcomes > 1)
        g_array_append_val(tally->endings, ending);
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

/* The best bot was picked from the same matches, so every pair of bots counts as a test. */
static void test_gap(Tally *tally, const Tally *best, double pairs)
{
    const guint count = tally->endings->len;
    g_autofree double *differences = g_new(double, count);
    gint64 only_this = 0;
    gint64 only_best = 0;

    for (guint i = 0; i < count; i++) {
        const Ending one = g_array_index(tally->endings, Ending, i);
        const Ending other = g_array_index(best->endings, Ending, i);

        only_this += one.is_won && !other.is_won;
        only_best += other.is_won && !one.is_won;
        differences[i] = other.score - one.score;
    }
    tally->p_value = fmin(pairs * statistics_mcnemar(only_this, only_best), 1);
    tally->score_p_value = fmin(pairs * statistics_sign_flip(differences, count), 1);
}

GPtrArray *tally_rank(const GPtrArray *tallies)
{
    GPtrArray *ranked = g_ptr_array_new();

    for (guint i = 0; i < tallies->len; i++)
        if (((const Tally *)tallies->pdata[i])->matches > 0)
            g_ptr_array_add(ranked, tallies->pdata[i]);
    g_ptr_array_sort(ranked, compare_tallies); /* which is stable */

    Tally *const *order = (Tally *const *)ranked->pdata;
    for (guint i = 0; i < ranked->len; i++) {
        const gboolean is_tied = i > 0 && compare_tallies(&order[i - 1], &order[i]) == 0;

        order[i]->rank = is_tied ? order[i - 1]->rank : i + 1;
        test_gap(order[i], order[0], ranked->len * (ranked->len - 1.0) / 2);
    }
    return ranked;
}
