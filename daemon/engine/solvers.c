#include "solvers.h"

#include "worker.h"

enum {
    /* Bounds the memory of all searches together. Further jobs wait, and their time with them. */
    MOST_SOLVERS = 8,
    /* Moves go first when every core is searching, and short searches before long ones. */
    SHORT_NICENESS = 5,
    LONG_NICENESS = 19,
};

typedef enum {
    LANE_HINTS, /* and reviews */
    LANE_SHORT,
    LANE_LONG,
} Lane;

typedef struct {
    Lane lane;
    Worker *worker;
    const Job *job; /* NULL while it is idle */

    /* Where the last job left it; the next is often about the same match, a move later. */
    ReplayHandle handle;
    Record *record;
} Solver;

/* The process's, since the limit is. Oldest first. */
static GQueue solvers;
static GQueue waiting_jobs;

static Lane lane_of(const Job *job)
{
    if (job->order.kind != ORDER_SOLVE)
        return LANE_HINTS;
    return job->order.seconds > DEFAULT_SOLVE_SECONDS ? LANE_LONG : LANE_SHORT;
}

static gboolean suits(const Solver *solver, const Job *job)
{
    return solver->handle.game == job->game && solver->lane == lane_of(job);
}

/* Each game may always run one job in each lane, so no crowd keeps out another game or a hint. */
static gboolean may_start(const Job *job)
{
    guint busy = 0;
    gboolean has_one = FALSE;

    for (const GList *link = solvers.head; link; link = link->next) {
        const Solver *solver = link->data;

        busy += solver->job != NULL;
        has_one |= solver->job && suits(solver, job);
    }
    return busy < MOST_SOLVERS || !has_one;
}

/* A record only gains moves, so a replay of it is on the way to any later turn. */
static gboolean can_resume(const Solver *solver, const Job *job)
{
    const guint turn = job->order.kind == ORDER_REVIEW ? job->order.first_turn : job->turn;

    return solver->record == job->record &&
           solver->handle.followed <= record_length_at(job->record, turn);
}

static void drop(Solver *solver)
{
    g_queue_remove(&solvers, solver);
    worker_free(solver->worker);
    g_clear_pointer(&solver->record, record_unref);
    g_free(solver);
}

/* Idle ones make way for it. */
static Solver *add_solver(const Job *job)
{
    Solver *solver = g_new(Solver, 1);

    for (const GList *link = solvers.head; link && solvers.length >= MOST_SOLVERS;) {
        Solver *old = link->data;

        link = link->next;
        if (!old->job)
            drop(old);
    }
    *solver = (Solver){.lane = lane_of(job), .handle.game = job->game};
    solver->worker =
        worker_new(job->game, solver->lane == LANE_LONG ? LONG_NICENESS : SHORT_NICENESS);
    g_queue_push_tail(&solvers, solver);
    return solver;
}

static Solver *choose_solver(const Job *job)
{
    Solver *chosen = NULL;

    for (const GList *link = solvers.head; link; link = link->next) {
        Solver *solver = link->data;

        if (!solver->job && suits(solver, job) && (!chosen || can_resume(solver, job)))
            chosen = solver;
    }
    return chosen ? chosen : add_solver(job);
}

static void start(Job *job)
{
    Solver *solver = choose_solver(job);

    if (!can_resume(solver, job)) {
        worker_forget(solver->worker, &solver->handle);
        g_clear_pointer(&solver->record, record_unref);
        solver->record = record_ref(job->record);
    }
    solver->job = job;
    job->handle = &solver->handle;
    worker_add(solver->worker, job);
}

void solvers_add(Job *job)
{
    if (may_start(job))
        start(job);
    else
        g_queue_push_tail(&waiting_jobs, job);
}

static Solver *find_solver_of(const Job *job)
{
    const GList *link = solvers.head;

    while (((const Solver *)link->data)->job != job)
        link = link->next;
    return link->data;
}

void solvers_remove(const Job *job)
{
    if (!job->handle) {
        g_queue_remove(&waiting_jobs, job);
        return;
    }

    Solver *solver = find_solver_of(job);
    solver->job = NULL;
    if (!job->is_done)
        drop(solver);
    for (const GList *link = waiting_jobs.head; link;) {
        Job *next = link->data;

        link = link->next;
        if (may_start(next) && g_queue_remove(&waiting_jobs, next))
            start(next);
    }
}

void solvers_drop_game(const Game *game)
{
    for (const GList *link = solvers.head; link;) {
        Solver *solver = link->data;

        link = link->next;
        if (solver->handle.game == game)
            drop(solver);
    }
}
