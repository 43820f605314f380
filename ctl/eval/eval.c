/* A run of matches: a thread, a connection and a bot for each job, and results in seed order. */
#include "tally.h"

#include "cli/files.h"
#include "cli/output.h"
#include "commands/commands.h"
#include "common/protocol.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum {
    WINDOW = 4096, /* how far the jobs may run ahead of the oldest unfinished seed */
    BAR_WIDTH = 30,
    REDRAW_MICROSECONDS = 100000,
    DEFAULT_MAX_TURNS = 10000,
};

#define DEFAULT_MOVE_SECONDS 5.0
#define FAREWELL_SECONDS 0.5

typedef struct {
    const Terms *terms;
    const Client *model; /* for each job's own */
    gint64 first_seed;
    gint64 last_seed;

    GMutex mutex; /* guards the rest */
    GCond changed;
    gint64 next_to_play;
    gint64 next_to_report;
    Outcome *outcomes[WINDOW]; /* by seed, round and round */
    GError *error;             /* the first, which ends the run */
} Run;

static void abandon(Run *run, GError *error)
{
    g_mutex_lock(&run->mutex);
    if (run->error)
        g_error_free(error);
    else
        run->error = error;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
    bot_kill_all();
}

/* -1 when there is no more to do. */
static gint64 claim_seed(Run *run)
{
    g_mutex_lock(&run->mutex);
    while (!run->error && run->next_to_play - run->next_to_report >= WINDOW)
        g_cond_wait(&run->changed, &run->mutex);

    const gint64 seed = run->error || run->next_to_play > run->last_seed ? -1 : run->next_to_play++;
    g_mutex_unlock(&run->mutex);
    return seed;
}

static gpointer run_job(gpointer data)
{
    Run *run = data;
    g_auto(Client) client = {.places = run->model->places, .timeout = run->model->timeout};
    Bot bot = {0};

    for (gint64 seed = claim_seed(run); seed >= 0; seed = claim_seed(run)) {
        GError *error = NULL;
        Outcome *outcome = referee_match(run->terms, &client, &bot, seed, &error);

        if (!outcome) {
            abandon(run, error);
            break;
        }
        g_mutex_lock(&run->mutex);
        run->outcomes[seed % WINDOW] = outcome;
        g_cond_broadcast(&run->changed);
        g_mutex_unlock(&run->mutex);
    }
    bot_stop(&bot, FAREWELL_SECONDS);
    return NULL;
}

/* NULL once the run is abandoned: a bot that was killed for that has not forfeited. */
static Outcome *await_outcome(Run *run)
{
    Outcome **slot = &run->outcomes[run->next_to_report % WINDOW];

    g_mutex_lock(&run->mutex);
    while (!run->error && !*slot)
        g_cond_wait(&run->changed, &run->mutex);

    Outcome *outcome = run->error ? NULL : g_steal_pointer(slot);
    run->next_to_report++;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
    return outcome;
}

static void draw_progress(const Tally *tally, gint64 total)
{
    g_autofree char *done = g_strnfill(tally->matches * BAR_WIDTH / total, '#');

    fprintf(stderr,
            "\r[%-*s] %" G_GINT64_FORMAT "/%" G_GINT64_FORMAT ", %" G_GINT64_FORMAT " won\033[K",
            BAR_WIDTH, done, tally->matches, total, tally->wins);
}

static void report_outcomes(Context *context, Run *run, Tally *tally)
{
    const Invocation *invocation = context->invocation;
    const gint64 total = run->last_seed - run->first_seed + 1;
    const gboolean shows_bar = output_is_capable_terminal(STDERR_FILENO) &&
                               !invocation_has(invocation, OPT_QUIET) &&
                               !(invocation_wants_data(invocation) && isatty(STDOUT_FILENO));
    gint64 redraw_at = 0;

    while (tally->matches < total) {
        if (shows_bar && g_get_monotonic_time() >= redraw_at) {
            draw_progress(tally, total);
            redraw_at = g_get_monotonic_time() + REDRAW_MICROSECONDS;
        }

        g_autoptr(Outcome) outcome = await_outcome(run);
        GError *error = NULL;
        if (!outcome)
            break;
        tally_add(tally, outcome);
        if (invocation_wants_data(invocation) &&
            !(command_print(context, outcome->line, &error) && output_flush(&error)))
            abandon(run, error);
    }
    if (shows_bar)
        fputs("\r\033[K", stderr);
}

static gboolean play_all(Context *context, Run *run, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(GPtrArray) threads = g_ptr_array_new();
    g_auto(Tally) tally = {0};

    bot_guard_process();
    run->next_to_play = run->next_to_report = run->first_seed;
    while (threads->len < invocation_number(invocation, OPT_JOBS, 1))
        g_ptr_array_add(threads, g_thread_new("job", run_job, run));
    report_outcomes(context, run, &tally);
    for (guint i = 0; i < threads->len; i++)
        g_thread_join(threads->pdata[i]);
    for (guint i = 0; i < WINDOW; i++)
        g_clear_pointer(&run->outcomes[i], outcome_free);

    /* With the bots gone, `eval | head` may end as quietly as any other command. */
    signal(SIGPIPE, SIG_DFL);
    if (ferror(stdout) && poll(&(struct pollfd){.fd = STDOUT_FILENO}, 1, 0) > 0)
        raise(SIGPIPE);
    if (run->error) {
        g_propagate_error(error, run->error);
        files_blame(invocation_word(invocation, 1), error);
        return FALSE;
    }
    if (!invocation_wants_data(invocation) && !invocation_has(invocation, OPT_QUIET))
        tally_print(&tally, run->terms->solve_params != NULL);
    return TRUE;
}

static gboolean read_seeds(const char *text, Run *run, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);

    if (!g_ascii_string_to_signed(ends[0], 10, 0, HIGHEST_SEED, &run->first_seed, NULL) ||
        !g_ascii_string_to_signed(ends[ends[1] != NULL], 10, run->first_seed, HIGHEST_SEED,
                                  &run->last_seed, NULL))
        return fail(error, FAILURE_USAGE,
                    "--seeds is '%s'; give one seed or a rising range, such as 1..1000", text);
    return TRUE;
}

/* The parameters for `new`. Asking for the rules also starts the daemon, before there are threads.
 */
static json_t *read_match_params(Context *context, GError **error)
{
    g_autoptr(json_t) params = command_params(context->invocation, error);
    g_autoptr(json_t) rules =
        params ? client_call(context->client, "rules",
                             json_pack("{sO}", "game", json_object_get(params, "game")), error)
               : NULL;

    if (!rules)
        return NULL;
    json_object_del(params, "time");
    if (!json_object_get(params, "map"))
        json_object_set(params, "random", json_object_get(rules, "generates"));
    return g_steal_pointer(&params);
}

gboolean run_eval(Context *context, GError **error)
{
    const Invocation *invocation = context->invocation;
    const char *seeds = invocation->values[OPT_SEEDS];
    g_autoptr(json_t) solve_params =
        json_pack("{sf}", "time", invocation_number(invocation, OPT_TIME, DEFAULT_SOLVE_SECONDS));
    Terms terms = {
        .command = invocation->values[OPT_BOT],
        .bot_format = invocation->values[OPT_BOT_FORMAT],
        .move_timeout = invocation_number(invocation, OPT_MOVE_TIMEOUT, DEFAULT_MOVE_SECONDS),
        .max_turns = (gint64)invocation_number(invocation, OPT_MAX_TURNS, DEFAULT_MAX_TURNS),
        .solve_params = invocation_has(invocation, OPT_AGAINST_BEST) ? solve_params : NULL,
        .save_dir = invocation->values[OPT_SAVE],
    };
    Run run = {.terms = &terms, .model = context->client};

    if (!terms.command)
        return fail(error, FAILURE_USAGE, "eval needs --bot COMMAND; see `gamectl eval --help`");
    if (!read_seeds(seeds ? seeds : "1..100", &run, error))
        return FALSE;

    g_autoptr(json_t) match_params = read_match_params(context, error);
    if (!match_params)
        return FALSE;
    if (terms.save_dir && g_mkdir_with_parents(terms.save_dir, 0777) != 0)
        return fail(error, FAILURE_FILE, "cannot make the directory %s: %s", terms.save_dir,
                    g_strerror(errno));
    terms.match_params = match_params;
    return play_all(context, &run, error);
}
