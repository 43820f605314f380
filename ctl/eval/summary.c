#include "summary.h"

#include "saving.h"

#include "cli/fields.h"
#include "streams/output.h"

#include <math.h>

enum {
    BAR_STEPS = 50,
    LABEL_WIDTH = 10,
};

#define SIGNIFICANCE 0.05
#define SMALLEST_P_SHOWN 0.001

static double mean(const Tally *tally, double sum)
{
    return sum / (double)tally->matches;
}

static double win_rate(const Tally *tally)
{
    return mean(tally, (double)tally->wins);
}

static void print_win_rate(const Tally *tally)
{
    const Interval interval = statistics_wilson(tally->wins, tally->matches);

    output_printf("win rate:   %.1f%% ", 100 * win_rate(tally));
    if (tally_is_one_match_repeated(tally))
        output_printf("(every match went exactly alike, so there is no interval)\n");
    else
        output_printf("(95%% interval: %.1f%% to %.1f%%)\n", 100 * interval.low,
                      100 * interval.high);
}

/* The seed of the match, and its `field` if it has that. */
static void print_instance(const char *label, const json_t *outcome, const char *field)
{
    const char *words = jsontext_get_string(outcome, field);
    g_autofree char *shown = text_escaped(words ? words : "");

    output_printf("%s:%*s seed %" G_GINT64_FORMAT "%s%s\n", label, LABEL_WIDTH - (int)strlen(label),
                  "", jsontext_get_integer(outcome, "seed"), words ? ": " : "", shown);
}

static void print_forfeits(const Tally *tally)
{
    const char *separator = " (";

    output_printf("forfeits:   %" G_GINT64_FORMAT, tally_forfeits(tally));
    for (Forfeit forfeit = FORFEIT_NONE + 1; forfeit < FORFEITS; forfeit++) {
        if (tally->forfeits[forfeit] > 0) {
            output_printf("%s%s %" G_GINT64_FORMAT, separator, forfeit_name(forfeit),
                          tally->forfeits[forfeit]);
            separator = ", ";
        }
    }
    output_printf("%s\n", tally_forfeits(tally) > 0 ? ")" : "");
    if (tally->first_refusal)
        print_instance("refused", tally->first_refusal, "refusal");
}

static void print_best_play(const Setup *setup, const Tally *tally)
{
    if (setup->solver)
        output_printf("best play:  win rate %.1f%%, mean score %.2f (%" G_GINT64_FORMAT
                      " of %" G_GINT64_FORMAT " proven)\n",
                      100 * mean(tally, tally->best_wins), mean(tally, tally->best_score),
                      tally->best_proven, tally->matches);
}

static void print_one(const Setup *setup, const Tally *tally)
{
    output_printf("matches:    %" G_GINT64_FORMAT "\nwins:       %" G_GINT64_FORMAT "\n",
                  tally->matches, tally->wins);
    print_win_rate(tally);
    output_printf("mean score: %.2f\n", mean(tally, tally->score));
    print_forfeits(tally);
    print_best_play(setup, tally);
}

static char *describe_interval(const Tally *tally)
{
    const Interval interval = statistics_wilson(tally->wins, tally->matches);

    if (tally_is_one_match_repeated(tally))
        return g_strdup("all alike");
    return g_strdup_printf("%.1f-%.1f%%", 100 * interval.low, 100 * interval.high);
}

static char *describe_gap(const Tally *tally, const Tally *best)
{
    const gboolean is_in_score = tally->p_value >= SIGNIFICANCE &&
                                 tally->score_p_value < SIGNIFICANCE && tally->score < best->score;
    const double p = is_in_score ? tally->score_p_value : tally->p_value;
    const char *verdict = is_in_score ? "score," : p < SIGNIFICANCE ? "real," : "luck?";

    if (tally == best)
        return g_strdup("-");
    if (tally_is_one_match_repeated(tally) && tally_is_one_match_repeated(best))
        return g_strdup("untested");
    return g_strdup_printf("%s p%c%.3f", verdict, p < SMALLEST_P_SHOWN ? '<' : '=',
                           MAX(p, SMALLEST_P_SHOWN));
}

static void print_bar(const Tally *tally)
{
    const Interval interval = statistics_wilson(tally->wins, tally->matches);
    g_autofree char *bar = g_strnfill(BAR_STEPS + 1, ' ');

    for (long i = lround(interval.low * BAR_STEPS); i <= lround(interval.high * BAR_STEPS); i++)
        bar[i] = '=';
    bar[lround(win_rate(tally) * BAR_STEPS)] = '#';
    output_printf("    0%% |%s| 100%%\n", bar);
}

/* The name comes last, since a command may be of any length. */
static void print_table(const Setup *setup, const GPtrArray *ranked, gboolean draws_bars)
{
    const Tally *best = ranked->pdata[0];

    output_printf("RANK    WINS    RATE  95%% INTERVAL    SCORE  FORFEITS  GAP TO BEST     BOT\n");
    for (guint i = 0; i < ranked->len; i++) {
        const Tally *tally = ranked->pdata[i];
        g_autofree char *interval = describe_interval(tally);
        g_autofree char *gap = describe_gap(tally, best);
        g_autofree char *name = text_escaped(setup->players[tally->player].name);

        output_printf("%4u %7" G_GINT64_FORMAT " %6.1f%% %13s %8.2f %9" G_GINT64_FORMAT
                      "  %-14s  %s\n",
                      tally->rank, tally->wins, 100 * win_rate(tally), interval,
                      mean(tally, tally->score), tally_forfeits(tally), gap, name);
        if (draws_bars && !tally_is_one_match_repeated(tally))
            print_bar(tally);
    }
    output_printf("\nmatches:    %" G_GINT64_FORMAT " for each bot\n", best->matches);
    print_best_play(setup, best);
}

static void explain_forfeits(const Setup *setup, const Tally *tally)
{
    g_autofree char *name = text_escaped(setup->players[tally->player].name);

    output_printf("\nbot:        %s\n", name);
    print_forfeits(tally);
    for (Forfeit forfeit = FORFEIT_NONE + 1; forfeit < FORFEITS; forfeit++) {
        const json_t *first = tally->first_forfeits[forfeit];

        if (first && first != tally->first_refusal)
            print_instance(forfeit == FORFEIT_ILLEGAL_MOVE ? "refused" : forfeit_name(forfeit),
                           first, jsontext_get_string(first, "cause") ? "cause" : "reason");
    }
}

/* A word for any POSIX shell that is safe to show on a terminal, and is not taken for an option. */
static char *quote_path(const char *path)
{
    static const char plain[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "/._-";
    g_autofree char *word = g_strconcat(*path == '-' ? "./" : "", path, NULL);

    if (text_is_printable(word))
        return word[strspn(word, plain)] == '\0' ? g_steal_pointer(&word) : g_shell_quote(word);

    g_autofree char *escaped = g_strescape(word, "\"");
    g_autoptr(GString) format = g_string_new(escaped);
    g_string_replace(format, "%", "%%", 0);

    g_autofree char *quoted = g_shell_quote(format->str);
    return g_strdup_printf("\"$(printf %s)\"", quoted);
}

/* Of the weakest bot that has a saved loss. */
static void print_replay(const Setup *setup, const GPtrArray *ranked)
{
    for (guint i = ranked->len; i > 0; i--) {
        const Tally *tally = ranked->pdata[i - 1];
        const Player *player = &setup->players[tally->player];

        if (!player->save_dir || !json_object_get(tally->first_loss, "saved"))
            continue;

        g_autofree char *path =
            saving_export_path(player, jsontext_get_integer(tally->first_loss, "seed"));
        g_autofree char *quoted = quote_path(path);
        g_autofree char *name = text_escaped(player->name);
        output_printf("\nTo replay a match that %s lost:\ngamectl play --review %s\n", name,
                      quoted);
        return;
    }
}

void summary_print(const Setup *setup, const GPtrArray *ranked, gboolean draws_bars)
{
    if (!setup->is_ranked) {
        print_one(setup, ranked->pdata[0]);
        return;
    }
    print_table(setup, ranked, draws_bars);
    for (guint i = 0; i < ranked->len; i++)
        if (tally_forfeits(ranked->pdata[i]) > 0)
            explain_forfeits(setup, ranked->pdata[i]);
    print_replay(setup, ranked);
}

static json_t *tally_as_json(const Setup *setup, const Tally *tally, const Tally *best)
{
    json_t *line = json_pack(
        "{si so sI sI sf sf sI so so}", "rank", (int)tally->rank, "bot",
        json_from_word(setup->players[tally->player].name), "matches", (json_int_t)tally->matches,
        "wins", (json_int_t)tally->wins, "win_rate", win_rate(tally), "mean_score",
        mean(tally, tally->score), "forfeits", (json_int_t)tally_forfeits(tally), "p_value",
        tally == best ? json_null() : json_real(tally->p_value), "score_p_value",
        tally == best ? json_null() : json_real(tally->score_p_value));

    if (setup->solver)
        json_object_update_new(line, json_pack("{sf sf}", "best_win_probability",
                                               mean(tally, tally->best_wins), "best_score",
                                               mean(tally, tally->best_score)));
    return line;
}

json_t *summary_as_json(const Setup *setup, const GPtrArray *ranked)
{
    json_t *lines = json_array();

    for (guint i = 0; i < ranked->len; i++)
        json_array_append_new(lines, tally_as_json(setup, ranked->pdata[i], ranked->pdata[0]));
    return lines;
}

gboolean summary_check_template(const Setup *setup, const char *template, GError **error)
{
    const Tally sample = {.matches = 1};
    g_autoptr(json_t) line = tally_as_json(setup, &sample, &sample);
    g_autoptr(GString) ignored = g_string_new(NULL);

    return template_fill(ignored, template, line, error);
}
