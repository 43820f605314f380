#include "run.h"

#include "interrupt.h"
#include "referee.h"

#include <sys/resource.h>

enum {
    SPARE_DESCRIPTORS = 64,
};

typedef struct Run Run;

typedef struct {
    Run *run;
    GThread *thread;
    Bot *bots; /* by player */
} Job;

struct Run {
    const Terms *terms;
    const Client *model;
    Job *jobs;
    int n_working; /* atomic */

    GMutex mutex; /* guards the rest, and standard output */
    Schedule *schedule;
    Report *report;
    gboolean is_abandoned;
    GError *error;
};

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

/* The lock is let go while the match is played. */
static gboolean play_next(const Job *job, Client *client, GError **error)
{
    Run *run = job->run;
    Assignment match;

    if (is_over(run) || !schedule_assign(run->schedule, &match, error))
        return FALSE;
    g_mutex_unlock(&run->mutex);

    g_autoptr(json_t) outcome =
        referee_match(&job->bots[match.player], client, match.seed, match.asks_solver, error);

    g_mutex_lock(&run->mutex);
    return outcome && !is_over(run) && schedule_record(run->schedule, &match, outcome, error);
}

static gpointer work(gpointer data)
{
    const Job *job = data;
    Run *run = job->run;
    g_auto(Client) client = {.places = run->model->places,
                             .timeout = run->model->timeout,
                             .may_start = run->model->may_start,
                             .has_compared_settings = TRUE};
    GError *error = NULL;

    g_mutex_lock(&run->mutex);
    while (play_next(job, &client, &error))
        continue;
    if (error || !report_has_players(run->report))
        abandon(run, error);
    g_mutex_unlock(&run->mutex);

    for (guint i = 0; i < run->terms->n_players; i++)
        bot_stop(&job->bots[i]);
    if (g_atomic_int_dec_and_test(&run->n_working))
        interrupt_wake();
    return NULL;
}

/* A class of bots, with their logs and a few jobs, is past the usual soft limit. */
static void make_room_for_descriptors(const Terms *terms)
{
    const rlim_t needed = SPARE_DESCRIPTORS + terms->n_players +
                          (rlim_t)terms->jobs * (terms->n_players + 1) * KEEPER_DESCRIPTORS;
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < needed) {
        limit.rlim_cur = MIN(needed, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

static void start_jobs(Run *run)
{
    const Terms *terms = run->terms;

    make_room_for_descriptors(terms);
    run->n_working = (int)terms->jobs;
    run->jobs = g_new0(Job, terms->jobs);
    for (Job *job = run->jobs; job < run->jobs + terms->jobs; job++) {
        job->run = run;
        job->bots = g_new(Bot, terms->n_players);
        for (guint i = 0; i < terms->n_players; i++)
            job->bots[i] = (Bot){.terms = terms, .player = &terms->players[i]};
        job->thread = g_thread_new("job", work, job);
    }
}

/* A bot may have left a line too many behind, which no match is there to tell of. */
static void join_jobs(const Run *run)
{
    for (Job *job = run->jobs; job < run->jobs + run->terms->jobs; job++) {
        g_thread_join(job->thread);
        for (guint i = 0; i < run->terms->n_players; i++) {
            g_autofree char *warning = job->bots[i].warning;

            if (!run->error)
                report_extra_line(run->report, i, warning);
        }
        g_free(job->bots);
    }
    g_free(run->jobs);
}

gboolean run_play_all(const Terms *terms, Schedule *schedule, Report *report, const Client *model,
                      GError **error)
{
    Run *run = g_new(Run, 1);

    *run = (Run){.terms = terms, .model = model, .schedule = schedule, .report = report};
    g_mutex_init(&run->mutex);
    start_jobs(run);
    interrupt_await();

    /* A job may be waiting for a solver, so the jobs are not joined. They stop at the lock, which
     * stays taken until the signal ends the program. */
    if (interrupt_has_come()) {
        keeper_end_all();
        g_mutex_lock(&run->mutex);
        return schedule_report_rest(schedule, error);
    }

    join_jobs(run);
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
