#include "solver.h"

#include <sys/resource.h>
#include <unistd.h>

enum {
    /* Bounds the memory of all searches together. Further jobs wait, and their time with them. */
    MOST_THREADS = 8,
    THREAD_NICENESS = 19,
};

struct Solver {
    GThreadPool *pool;
    guint jobs_out; /* not yet handed back to the main loop */
};

struct SolveJob {
    Solver *solver;
    Replay *replay;
    double seconds;
    gint cancelled; /* atomic */
    SolveResult result;
    void (*wake)(gpointer data);
    gpointer wake_data;
};

static void job_free(SolveJob *job)
{
    replay_free(job->replay);
    g_string_free(job->result.moves, TRUE);
    g_clear_error(&job->result.error);
    g_free(job);
}

/* On the main thread, as is all freeing: a replay shares its map and options with the match. */
static gboolean hand_back(gpointer data)
{
    SolveJob *job = data;

    job->solver->jobs_out--;
    job->result.is_done = TRUE;
    if (job->cancelled)
        job_free(job);
    else
        job->wake(job->wake_data);
    return G_SOURCE_REMOVE;
}

static void work(gpointer data, G_GNUC_UNUSED gpointer pool_data)
{
    SolveJob *job = data;
    SolveResult *result = &job->result;

    /* On Linux this is the thread's own, and lets moves go first when every core is searching. */
    setpriority(PRIO_PROCESS, gettid(), THREAD_NICENESS);
    if (!g_atomic_int_get(&job->cancelled))
        replay_solve(job->replay, job->seconds, &job->cancelled, result->moves, &result->solution,
                     &result->error);
    g_idle_add_full(G_PRIORITY_DEFAULT, hand_back, job, NULL);
}

Solver *solver_new(void)
{
    return g_new0(Solver, 1);
}

void solver_free(Solver *solver)
{
    if (solver->pool)
        g_thread_pool_free(solver->pool, FALSE, TRUE);
    while (solver->jobs_out > 0)
        g_main_context_iteration(NULL, TRUE);
    g_free(solver);
}

SolveJob *solver_start(Solver *solver, Replay *replay, double seconds, void (*wake)(gpointer data),
                       gpointer wake_data)
{
    SolveJob *job = g_new(SolveJob, 1);

    *job = (SolveJob){
        .solver = solver,
        .replay = replay,
        .seconds = seconds,
        .result.moves = g_string_new(NULL),
        .wake = wake,
        .wake_data = wake_data,
    };
    if (!solver->pool)
        solver->pool = g_thread_pool_new(work, NULL, MOST_THREADS, FALSE, NULL);
    solver->jobs_out++;
    g_thread_pool_push(solver->pool, job, NULL);
    return job;
}

const SolveResult *solve_job_result(const SolveJob *job)
{
    return &job->result;
}

void solve_job_release(SolveJob *job)
{
    if (job->result.is_done)
        job_free(job);
    else
        g_atomic_int_set(&job->cancelled, TRUE);
}
