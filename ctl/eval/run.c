#include "run.h"

#include <sys/resource.h>

enum {
    WINDOW = 4096,           /* how far the jobs may run ahead of the oldest unfinished seed */
    SAVING_LEAD_PER_JOB = 8, /* less when the rounds hold exports, which may be large */
    SPARE_DESCRIPTORS = 64,
};

typedef struct {
    Run *run;
    GThread *thread;
    Bot *bots; /* by player */
} Job;

struct Run {
    const Terms *terms;
    const Client *model;
    Job *jobs;
    gint64 lead;

    GMutex mutex; /* guards the rest */
    GCond changed;
    Seeds *seeds;
    gint64 handed_back;
    Round *rounds[WINDOW]; /* by their place in the run, round and round */
    gboolean is_abandoned;
    GError *error;
};

void round_free(Round *round)
{
    for (guint i = 0; i < round->n_outcomes; i++)
        outcome_clear(&round->outcomes[i]);
    g_free(round);
}

/* The flag goes first: a bot that is killed for this has not forfeited. */
void run_abandon(Run *run, GError *error)
{
    g_mutex_lock(&run->mutex);
    if (run->is_abandoned)
        g_clear_error(&error);
    else
        run->error = error;
    run->is_abandoned = TRUE;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
    keeper_end_all();
}

/* Returns the seed's place in the run, or -1 when there is no more to do. */
static gint64 claim_seed(Run *run, gint64 *seed, GError **error)
{
    g_mutex_lock(&run->mutex);
    while (!run->is_abandoned && run->seeds->taken - run->handed_back >= run->lead)
        g_cond_wait(&run->changed, &run->mutex);

    const gint64 place = run->seeds->taken;
    const gboolean has_seed =
        !run->is_abandoned && place < run->seeds->count && seeds_take(run->seeds, seed, error);
    g_mutex_unlock(&run->mutex);
    return has_seed ? place : -1;
}

static Round *play_round(const Job *job, Client *client, gint64 seed, GError **error)
{
    const Terms *terms = job->run->terms;
    g_autoptr(Round) round = g_malloc0(sizeof(Round) + terms->n_players * sizeof(Outcome));
    g_autoptr(json_t) best = NULL;

    round->seed = seed;
    round->n_outcomes = terms->n_players;
    for (guint i = 0; i < terms->n_players; i++)
        if (!g_atomic_int_get(&terms->players[i].is_dropped) &&
            !referee_match(&job->bots[i], client, seed, &best, &round->outcomes[i], error))
            return NULL;
    return g_steal_pointer(&round);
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
    gint64 seed = 0;
    gint64 place = 0;

    while (!error && (place = claim_seed(run, &seed, &error)) >= 0) {
        Round *round = play_round(job, &client, seed, &error);

        g_mutex_lock(&run->mutex);
        run->rounds[place % WINDOW] = round;
        g_cond_broadcast(&run->changed);
        g_mutex_unlock(&run->mutex);
    }
    if (error)
        run_abandon(run, error);
    for (guint i = 0; i < run->terms->n_players; i++)
        g_free(bot_stop(&job->bots[i], FORFEIT_NONE, NULL));
    return NULL;
}

/* A class of bots times a few jobs is past the usual soft limit. */
static void make_room_for_descriptors(const Terms *terms)
{
    const rlim_t needed =
        SPARE_DESCRIPTORS + (rlim_t)terms->jobs * (terms->n_players + 1) * KEEPER_DESCRIPTORS;
    struct rlimit limit;

    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < needed) {
        limit.rlim_cur = MIN(needed, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

Run *run_start(const Terms *terms, Seeds *seeds, const Client *model)
{
    Run *run = g_new0(Run, 1);

    run->terms = terms;
    run->model = model;
    run->seeds = seeds;
    run->lead = terms->save_dir ? MIN(SAVING_LEAD_PER_JOB * terms->jobs, WINDOW) : WINDOW;
    run->jobs = g_new0(Job, terms->jobs);
    g_mutex_init(&run->mutex);
    g_cond_init(&run->changed);
    make_room_for_descriptors(terms);
    for (Job *job = run->jobs; job < run->jobs + terms->jobs; job++) {
        job->run = run;
        job->bots = g_new(Bot, terms->n_players);
        for (guint i = 0; i < terms->n_players; i++)
            job->bots[i] = (Bot){.terms = terms, .player = &terms->players[i]};
        job->thread = g_thread_new("job", work, job);
    }
    return run;
}

Round *run_next(Run *run)
{
    g_mutex_lock(&run->mutex);

    Round **slot = &run->rounds[run->handed_back % WINDOW];
    while (!run->is_abandoned && !*slot && run->handed_back < run->seeds->count)
        g_cond_wait(&run->changed, &run->mutex);

    Round *round = run->is_abandoned ? NULL : g_steal_pointer(slot);
    run->handed_back += round != NULL;
    g_cond_broadcast(&run->changed);
    g_mutex_unlock(&run->mutex);
    return round;
}

gboolean run_finish(Run *run, GError **error)
{
    for (guint i = 0; i < run->terms->jobs; i++)
        g_thread_join(run->jobs[i].thread);
    if (!run->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&run->error));
    return FALSE;
}

const char *run_extra_line(const Run *run, guint player)
{
    for (guint i = 0; i < run->terms->jobs; i++)
        if (run->jobs[i].bots[player].warning)
            return run->jobs[i].bots[player].warning;
    return NULL;
}

void run_free(Run *run)
{
    for (Job *job = run->jobs; job < run->jobs + run->terms->jobs; job++) {
        for (guint i = 0; i < run->terms->n_players; i++)
            g_free(job->bots[i].warning);
        g_free(job->bots);
    }
    for (guint i = 0; i < WINDOW; i++)
        g_clear_pointer(&run->rounds[i], round_free);
    g_mutex_clear(&run->mutex);
    g_cond_clear(&run->changed);
    g_free(run->jobs);
    g_free(run);
}
