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
    const Terms *terms;
    gint64 n_seeds;
    gboolean prints_rows;
    gboolean prints_summary_rows;
    gboolean has_printed;
    gboolean shows_progress;
    gint64 redraw_at;

    gint64 rounds;
    gint64 faulty_rounds;
    GPtrArray *tallies; /* by player */
    Told *told;         /* likewise */
    gboolean told_interruption;
};

Report *report_new(Context *context, const Terms *terms, gint64 n_seeds)
{
    const Invocation *invocation = context->invocation;
    const gboolean wants_data =
        invocation_wants_data(invocation) || invocation_has(invocation, OPT_CSV);
    const gboolean prints_rows = wants_data && !invocation_has(invocation, OPT_SUMMARY);

    Report *report = g_new(Report, 1);
    *report = (Report){
        .context = context,
        .terms = terms,
        .n_seeds = n_seeds,
        .prints_rows = prints_rows,
        .prints_summary_rows = wants_data && !prints_rows,
        .shows_progress = progress_can_show() && !invocation_has(invocation, OPT_QUIET) &&
                          !(prints_rows && isatty(STDOUT_FILENO)),
        .tallies = g_ptr_array_new_with_free_func((GDestroyNotify)tally_free),
        .told = g_new0(Told, terms->n_players),
    };
    for (guint i = 0; i < terms->n_players; i++)
        g_ptr_array_add(report->tallies, tally_new(i));
    return report;
}

void report_free(Report *report)
{
    g_ptr_array_unref(report->tallies);
    g_free(report->told);
    g_free(report);
}

void report_progress(Report *report, gint64 finished_rounds)
{
    if (!report->shows_progress || g_get_monotonic_time() < report->redraw_at)
        return;

    g_autofree char *done = g_strnfill(finished_rounds * BAR_WIDTH / report->n_seeds, '#');
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "[%-*s] %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT, BAR_WIDTH, done,
                    finished_rounds, report->n_seeds);
    if (!report->terms->is_ranked)
        g_string_append_printf(line, ", %" G_GINT64_FORMAT " won",
                               ((const Tally *)report->tallies->pdata[0])->wins);
    progress_show(line->str);
    report->redraw_at = g_get_monotonic_time() + REDRAW_MICROSECONDS;
}

void report_drop(Report *report, guint player, Failure code, const char *reason)
{
    Player *dropped = &report->terms->players[player];
    g_autoptr(GError) error = NULL;

    dropped->is_dropped = TRUE;
    failure_set(&error, code, "cannot start the bot '%s': %s", dropped->name, reason);
    message_error(error);
    report->context->exit_status = EXIT_FAILURE;
}

static gboolean is_reported(const Report *report, guint player)
{
    return !report->terms->players[player].is_dropped;
}

gboolean report_has_players(const Report *report)
{
    for (guint i = 0; i < report->terms->n_players; i++)
        if (player_plays(&report->terms->players[i]))
            return TRUE;
    return FALSE;
}

static gboolean is_news(Report *report, guint player, Told mishap)
{
    const gboolean was_told = (report->told[player] & mishap) != 0;

    report->told[player] |= mishap;
    return !was_told;
}

void report_extra_line(Report *report, guint player, const char *warning)
{
    if (warning && is_news(report, player, TOLD_EXTRA_LINE))
        message_warn(WARNING, "%s", warning);
}

static void tell_mishaps(Report *report, const Round *round, guint player)
{
    const json_t *outcome = round->outcomes[player];
    const char *name = report->terms->players[player].name;
    const char *start_failure = jsontext_get_string(outcome, "start_failure");
    const char *fault = jsontext_get_string(outcome, "fault");
    const char *interruption = jsontext_get_string(outcome, "interruption");

    report_extra_line(report, player, jsontext_get_string(outcome, "extra_line"));
    if (start_failure && is_news(report, player, TOLD_START_FAILURE))
        message_warn(WARNING, "'%s' could not start for seed %" G_GINT64_FORMAT ": %s", name,
                     round->seed, start_failure);
    if (fault && is_news(report, player, TOLD_FAULT))
        message_warn(WARNING, "the game failed while '%s' played seed %" G_GINT64_FORMAT ": %s",
                     name, round->seed, fault);
    if (interruption && !report->told_interruption) {
        message_warn(WARNING,
                     "seed %" G_GINT64_FORMAT " was interrupted, and went on where it was: %s",
                     round->seed, interruption);
        report->told_interruption = TRUE;
    }
}

gboolean report_save(const Report *report, guint player, json_t *outcome, GError **error)
{
    const json_t *export = json_object_get(outcome, "export");
    const Player *bot = &report->terms->players[player];

    if (!export)
        return TRUE;

    g_autofree char *path = player_export_path(bot, jsontext_get_integer(outcome, "seed"));
    g_autoptr(GString) text = g_string_new(NULL);
    jsontext_line(text, export);
    json_object_del(outcome, "export");
    return g_file_set_contents_full(
        path, text->str, (gssize)text->len,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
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
    const Terms *terms = report->terms;
    const json_t *figures = best ? best : json_null();
    g_autoptr(json_t) row = row_new(player->name, outcome, terms->solve_params ? figures : NULL,
                                    player->kind == PLAYER_PAST ? outcome : terms->kind);

    return print_data(report, row, error) && output_flush(error);
}

/* The first seed alone decides whether a bot can start, so that --jobs has no say in it. */
static void drop_those_that_cannot_start(Report *report, const Round *round)
{
    for (guint i = 0; i < round->n_outcomes; i++) {
        const char *start_failure = jsontext_get_string(round->outcomes[i], "start_failure");

        if (start_failure && player_may_be_dropped(&report->terms->players[i]))
            report_drop(report, i, FAILURE_FILE, start_failure);
    }
}

/* A seed on which the game failed counts for no bot, so that all are compared on the same seeds. */
gboolean report_round(Report *report, const Round *round, GError **error)
{
    const json_t *best = round_best_play(round);
    gboolean is_faulty = FALSE;

    if (report->rounds == 0)
        drop_those_that_cannot_start(report, round);
    if (!report_has_players(report))
        return TRUE;
    for (guint i = 0; i < round->n_outcomes; i++) {
        if (!is_reported(report, i))
            continue;
        tell_mishaps(report, round, i);
        is_faulty |= jsontext_get_string(round->outcomes[i], "fault") != NULL;
        if (report->prints_rows &&
            !print_row(report, &report->terms->players[i], round->outcomes[i], best, error))
            return FALSE;
    }
    for (guint i = 0; !is_faulty && i < round->n_outcomes; i++)
        if (is_reported(report, i))
            tally_add(report->tallies->pdata[i], round, best);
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
            summary_print(report->terms, ranked, isatty(STDOUT_FILENO));
        return output_flush(error);
    }

    g_autoptr(json_t) lines = summary_as_json(report->terms, ranked);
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
    message_warn(WARNING, "interrupted after %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " seeds%s",
                 report->rounds, report->n_seeds,
                 invocation_has(report->context->invocation, OPT_RESUME)
                     ? "; the same command goes on from there"
                     : "");
}
