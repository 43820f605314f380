#include "report.h"

#include "players.h"
#include "rows.h"
#include "summary.h"

#include "streams/messages.h"
#include "streams/output.h"

#include <unistd.h>

enum {
    BAR_WIDTH = 30,
    REDRAW_MICROSECONDS = 100000,
};

/* The mishaps that are told once, as bits. */
typedef enum {
    TOLD_EXTRA_LINE = 1 << 0,
    TOLD_START_FAILURE = 1 << 1,
    TOLD_FAULT = 1 << 2,
} Told;

struct Report {
    Context *context;
    const Setup *setup;
    gboolean prints_rows;
    gboolean prints_summary_rows;
    gboolean has_printed;
    gboolean shows_progress;
    gint64 redraw_at;

    double n_matches;
    gint64 finished; /* matches */
    gint64 rounds;
    gint64 faulty_rounds;
    GPtrArray *tallies; /* by player */
    Told *told;         /* likewise */
    gboolean told_interruption;
};

Report *report_new(Context *context, const Setup *setup, gint64 n_seeds)
{
    const Invocation *invocation = context->invocation;
    const gboolean wants_data =
        invocation_wants_data(invocation) || invocation_has(invocation, OPT_CSV);
    const gboolean prints_rows = wants_data && !invocation_has(invocation, OPT_SUMMARY);

    Report *report = g_new(Report, 1);
    *report = (Report){
        .context = context,
        .setup = setup,
        .prints_rows = prints_rows,
        .prints_summary_rows = wants_data && !prints_rows,
        .shows_progress = progress_can_show() && !invocation_has(invocation, OPT_QUIET) &&
                          !(prints_rows && isatty(STDOUT_FILENO)),
        .tallies = g_ptr_array_new_with_free_func((GDestroyNotify)tally_free),
        .told = g_new0(Told, setup->n_players + 1), /* and the solver */
    };
    for (guint i = 0; i < setup->n_players; i++) {
        const Player *player = &setup->players[i];

        g_ptr_array_add(report->tallies, tally_new(i));
        if (player_plays(player)) {
            report->n_matches += (double)n_seeds;
            report->finished += g_hash_table_size(player->outcomes);
        }
    }
    return report;
}

void report_free(Report *report)
{
    g_ptr_array_unref(report->tallies);
    g_free(report->told);
    g_free(report);
}

void report_progress(Report *report, guint finished)
{
    report->finished += finished;
    if (!report->shows_progress || g_get_monotonic_time() < report->redraw_at)
        return;

    const double share = (double)report->finished / report->n_matches;
    g_autofree char *done = g_strnfill((gsize)(share * BAR_WIDTH), '#');
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "[%-*s] %" G_GINT64_FORMAT "/%.0f", BAR_WIDTH, done, report->finished,
                    report->n_matches);
    if (!report->setup->is_ranked)
        g_string_append_printf(line, ", %" G_GINT64_FORMAT " won",
                               ((const Tally *)report->tallies->pdata[0])->wins);
    progress_show(line->str);
    report->redraw_at = g_get_monotonic_time() + REDRAW_MICROSECONDS;
}

void report_drop(Report *report, Player *player, Failure code, const char *reason)
{
    g_autoptr(GError) error = NULL;

    player->is_dropped = TRUE;
    failure_set(&error, code, "cannot start the bot '%s': %s", player->name, reason);
    message_error(error);
    report->context->exit_status = EXIT_FAILURE;
}

gboolean report_has_players(const Report *report)
{
    for (guint i = 0; i < report->setup->n_players; i++)
        if (player_plays(&report->setup->players[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_news(Report *report, const Player *player, Told mishap)
{
    Told *told = &report->told[player - report->setup->players];
    const gboolean was_told = (*told & mishap) != 0;

    *told |= mishap;
    return !was_told;
}

void report_extra_line(Report *report, const Player *player, const char *warning)
{
    if (warning && is_news(report, player, TOLD_EXTRA_LINE))
        message_warn(WARNING, "%s", warning);
}

/* Returns whether the game failed. */
static gboolean tell_mishaps(Report *report, const Player *player, const json_t *outcome)
{
    const gint64 seed = jsontext_get_integer(outcome, "seed");
    const char *name = player->name;
    const char *start_failure = jsontext_get_string(outcome, "start_failure");
    const char *fault = jsontext_get_string(outcome, "fault");
    const char *interruption = jsontext_get_string(outcome, "interruption");

    report_extra_line(report, player, jsontext_get_string(outcome, "extra_line"));
    if (start_failure && is_news(report, player, TOLD_START_FAILURE))
        message_warn(WARNING, "'%s' could not start for seed %" G_GINT64_FORMAT ": %s", name, seed,
                     start_failure);
    if (fault && is_news(report, player, TOLD_FAULT))
        message_warn(WARNING, "the game failed while '%s' played seed %" G_GINT64_FORMAT ": %s",
                     name, seed, fault);
    if (interruption && !report->told_interruption) {
        message_warn(WARNING,
                     "seed %" G_GINT64_FORMAT " was interrupted, and went on where it was: %s",
                     seed, interruption);
        report->told_interruption = TRUE;
    }
    return fault != NULL;
}

static gboolean print_data(Report *report, json_t *row, GError **error)
{
    if (!invocation_has(report->context->invocation, OPT_CSV))
        return command_print(report->context, row, error);

    g_autoptr(GString) out = g_string_new(NULL);
    row_append_csv(out, row, !report->has_printed);
    report->has_printed = TRUE;
    output_write(out);
    return TRUE;
}

/* A baseline's row keeps its own kind, which a row of an earlier release does not record. */
static gboolean print_row(Report *report, const Player *player, const json_t *outcome,
                          const json_t *best, GError **error)
{
    const Setup *setup = report->setup;
    g_autoptr(json_t) row =
        row_new(player->name, outcome, best, player->kind == PLAYER_PAST ? outcome : setup->kind);

    return print_data(report, row, error) && output_flush(error);
}

/* A seed on which the game failed counts for no bot, so that all are compared on the same seeds. */
gboolean report_round(Report *report, const Round *round, GError **error)
{
    const Setup *setup = report->setup;
    gboolean is_faulty = setup->solver && tell_mishaps(report, setup->solver, round->best);

    for (guint i = 0; i < round->n_outcomes; i++) {
        const Player *player = &setup->players[i];

        if (player->is_dropped)
            continue;
        is_faulty |= tell_mishaps(report, player, round->outcomes[i]);
        if (report->prints_rows &&
            !print_row(report, player, round->outcomes[i], round->best, error))
            return FALSE;
    }
    for (guint i = 0; !is_faulty && i < round->n_outcomes; i++)
        if (!setup->players[i].is_dropped)
            tally_add(report->tallies->pdata[i], round);
    report->rounds++;
    report->faulty_rounds += is_faulty;
    return TRUE;
}

static gboolean print_summary(Report *report, GError **error)
{
    const Invocation *invocation = report->context->invocation;
    g_autoptr(GPtrArray) ranked = tally_rank(report->tallies);

    if (report->prints_rows || ranked->len == 0)
        return TRUE;
    if (!report->prints_summary_rows) {
        if (!invocation_has(invocation, OPT_QUIET))
            summary_print(report->setup, ranked, isatty(STDOUT_FILENO));
        return output_flush(error);
    }

    g_autoptr(json_t) lines = summary_as_json(report->setup, ranked);
    for (gsize i = 0; i < json_array_size(lines); i++)
        if (!print_data(report, json_array_get(lines, i), error))
            return FALSE;
    return output_flush(error);
}

gboolean report_end(Report *report, GError **error)
{
    progress_clear();
    return print_summary(report, error) &&
           (report->faulty_rounds == 0 ||
            fail(error, FAILURE_PLUGIN_FAULT,
                 "the game failed on %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT
                 " seeds, which count for no bot",
                 report->faulty_rounds, report->rounds));
}

void report_interruption(Report *report)
{
    message_warn(WARNING, "interrupted after %" G_GINT64_FORMAT " of %.0f matches%s",
                 report->finished, report->n_matches,
                 invocation_has(report->context->invocation, OPT_RESUME)
                     ? "; the same command goes on from there"
                     : "");
}
