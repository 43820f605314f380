#include "run.h"

#include "interrupt.h"

#include <sys/resource.h>

enum {
    SPARE_DESCRIPTORS = 20,
    DESCRIPTORS_FOR_A_JOB = 6,
};

typedef struct {
    const Setup *setup;
    const Client *model;
    int n_working; /* atomic */

    GMutex mutex; /* guards the rest, and standard output */
    Schedule *schedule;
    Report *report;
    gboolean is_abandoned;
    GError *error;
} Run;

gboolean run_reserve_descriptors(guint jobs, GError **error)
{
    const guint needed = SPARE_DESCRIPTORS + jobs * DESCRIPTORS_FOR_A_JOB;
    struct rlimit limit;

    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MAX(limit.rlim_cur, needed);
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           fail(error, FAILURE_OTHER,
                "eval needs to open more files than it may; raise `ulimit -n`, or lower --jobs");
}

/* A match that ends after this may have had its bot killed, which is no forfeit. */
static gboolean is_over(const Run *run)
{
    return run->is_abandoned || interrupt_has_come();
}

/* Takes over `error`, which may be NULL. */
static void abandon(Run *run, GError *error)
{
    if (is_over(run))
        g_clear_error(&error);
    else
        run->error = error;
    run->is_abandoned = TRUE;
    keeper_end_all();
}

/* Lets the lock go meanwhile. The bot may leave a line too many, which no match is there to tell
 * of. */
static void send_away(Run *run, Bot *bot)
{
    g_mutex_unlock(&run->mutex);
    bot_stop(bot);
    g_mutex_lock(&run->mutex);

    g_autofree char *warning = g_steal_pointer(&bot->warning);
    if (!is_over(run))
        report_extra_line(run->report, bot->player, warning);
}

/* The lock is let go while the match is played. */
static gboolean play_next(Run *run, Bot *bot, Client *client, Assignment *match, GError **error)
{
    if (is_over(run) || !schedule_assign(run->schedule, match))
        return FALSE;

    Bot no_process = {.setup = run->setup, .player = match->player};
    if (!match->player->launch) {
        bot = &no_process;
    } else if (bot->player != match->player) {
        send_away(run, bot);
        bot->player = match->player;
    }
    g_mutex_unlock(&run->mutex);

    g_autoptr(json_t) outcome = referee_match(bot, client, match, error);

    g_mutex_lock(&run->mutex);
    return outcome && !is_over(run) && schedule_record(run->schedule, match, outcome, error);
}

static gpointer work(gpointer data)
{
    Run *run = data;
    g_auto(Client) client = {.places = run->model->places,
                             .timeout = run->model->timeout,
                             .may_start = run->model->may_start,
                             .has_compared_settings = TRUE};
    Bot bot = {.setup = run->setup};
    Assignment match = {0};
    GError *error = NULL;

    g_mutex_lock(&run->mutex);
    while (play_next(run, &bot, &client, &match, &error))
        continue;
    if (error || !report_has_players(run->report))
        abandon(run, error);
    send_away(run, &bot);
    g_mutex_unlock(&run->mutex);
    if (g_atomic_int_dec_and_test(&run->n_working))
        interrupt_wake();
    return NULL;
}

/* No job begins before all have their threads. After a signal a job may be waiting for a solver,
 * so the jobs are not joined. */
static void play_pass(Run *run, guint jobs)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new();

    g_mutex_lock(&run->mutex);
    while (threads->len < jobs && !run->is_abandoned) {
        GError *error = NULL;
        GThread *thread = g_thread_try_new("job", work, run, &error);

        if (thread) {
            g_ptr_array_add(threads, thread);
        } else {
            failure_recast(&error, FAILURE_OTHER, "cannot start a job: ");
            abandon(run, error);
        }
    }
    g_atomic_int_set(&run->n_working, (int)threads->len);
    g_mutex_unlock(&run->mutex);
    if (threads->len > 0)
        interrupt_await();
    for (guint i = 0; i < threads->len && !interrupt_has_come(); i++)
        g_thread_join(threads->pdata[i]);
}

gboolean run_play_all(const Setup *setup, Schedule *schedule, Report *report, const Client *model,
                      GError **error)
{
    Run *run = g_new(Run, 1);
    guint jobs = 0;

    *run = (Run){.setup = setup, .model = model, .schedule = schedule, .report = report};
    g_mutex_init(&run->mutex);
    while (!interrupt_has_come() && !run->is_abandoned &&
           (jobs = schedule_begin_pass(schedule, &run->error)) > 0)
        play_pass(run, jobs);

    /* The jobs stop at the lock, which stays taken until the signal ends the program. */
    if (interrupt_has_come()) {
        keeper_end_all();
        g_mutex_lock(&run->mutex);
        return schedule_report_rest(schedule, error);
    }
    g_mutex_clear(&run->mutex);

    GError *first = run->error;
    g_free(run);
    if (!first)
        return TRUE;
    g_autoptr(GError) second = NULL;
    schedule_report_rest(schedule, &second);
    g_propagate_error(error, first);
    return FALSE;
}
