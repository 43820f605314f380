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
    Game *game;
    Lane lane;
    Engine *engine;
    const Job *job; /* NULL while it is idle */

    /* Where the last job left it; the next is often about the same match, a move later. */
    ReplayHandle *handle;
    Record *record;
} Solver;

struct Solvers {
    GPtrArray *all; /* oldest first */
    GQueue waiting;
};

static void solver_free(gpointer data)
{
    Solver *solver = data;

    replay_handle_unref(solver->handle);
    g_clear_pointer(&solver->record, record_unref);
    solver->engine->class->free(solver->engine);
    game_unref(solver->game);
    g_free(solver);
}

Solvers *solvers_new(void)
{
    Solvers *solvers = g_new0(Solvers, 1);

    solvers->all = g_ptr_array_new_with_free_func(solver_free);
    return solvers;
}

void solvers_free(Solvers *solvers)
{
    g_ptr_array_unref(solvers->all);
    g_free(solvers);
}

static Lane lane_of(const Job *job)
{
    const Order *order = &job->request.order;

    if (order->kind != ORDER_SOLVE)
        return LANE_HINTS;
    return order->seconds > DEFAULT_SOLVE_SECONDS ? LANE_LONG : LANE_SHORT;
}

static gboolean suits(const Solver *solver, const Job *job)
{
    return solver->game == job->request.game && solver->lane == lane_of(job);
}

/* Each game may always run one job in each lane, so no crowd keeps out another game or a
 * hint. */
static gboolean may_start(const Solvers *solvers, const Job *job)
{
    guint busy = 0;
    gboolean has_one = FALSE;

    for (guint i = 0; i < solvers->all->len; i++) {
        const Solver *solver = solvers->all->pdata[i];

        busy += solver->job != NULL;
        has_one |= solver->job && suits(solver, job);
    }
    return busy < MOST_SOLVERS || !has_one;
}

/* A record only gains moves, so a position in it is on the way to any later turn. */
static gboolean can_resume(const Solver *solver, const Job *job)
{
    const JobRequest *request = &job->request;
    const guint turn =
        request->order.kind == ORDER_REVIEW ? request->order.first_turn : request->turn;

    return solver->record == request->record &&
           solver->handle->followed <= record_length_at(request->record, turn);
}

static Solver *add_solver(Solvers *solvers, const Job *job)
{
    Solver *solver = g_new0(Solver, 1);

    for (guint i = 0; i < solvers->all->len && solvers->all->len >= MOST_SOLVERS;)
        if (((const Solver *)solvers->all->pdata[i])->job)
            i++;
        else
            g_ptr_array_remove_index(solvers->all, i);
    solver->game = game_ref(job->request.game);
    solver->lane = lane_of(job);
    solver->engine =
        remote_engine_new(solver->game, solver->lane == LANE_LONG ? LONG_NICENESS : SHORT_NICENESS);
    solver->handle = replay_handle_new_in(solver->game, solver->engine);
    g_ptr_array_add(solvers->all, solver);
    return solver;
}

static Solver *choose_solver(Solvers *solvers, const Job *job)
{
    Solver *chosen = NULL;

    for (guint i = 0; i < solvers->all->len; i++) {
        Solver *solver = solvers->all->pdata[i];

        if (!solver->job && suits(solver, job) && (!chosen || can_resume(solver, job)))
            chosen = solver;
    }
    return chosen ? chosen : add_solver(solvers, job);
}

static void start(Solvers *solvers, Job *job)
{
    Solver *solver = choose_solver(solvers, job);

    if (!can_resume(solver, job)) {
        replay_handle_forget(solver->handle);
        g_clear_pointer(&solver->record, record_unref);
        solver->record = record_ref(job->request.record);
    }
    solver->job = job;
    job->request.handle = g_rc_box_acquire(solver->handle);
    solver->engine->class->start(solver->engine, job);
}

void solvers_add(Solvers *solvers, Job *job)
{
    if (may_start(solvers, job))
        start(solvers, job);
    else
        waiter_join(&job->place, &solvers->waiting);
}

void solvers_drop_retired(Solvers *solvers)
{
    for (guint i = solvers->all->len; i-- > 0;) {
        const Solver *solver = solvers->all->pdata[i];

        if (!solver->job && solver->game->is_retired)
            g_ptr_array_remove_index(solvers->all, i);
    }
}

void solvers_remove(Solvers *solvers, const Job *job)
{
    for (guint i = 0; i < solvers->all->len; i++) {
        Solver *solver = solvers->all->pdata[i];

        if (solver->job != job)
            continue;
        solver->job = NULL;
        if (!job->is_done)
            remote_engine_dismiss(solver->engine);
    }
    solvers_drop_retired(solvers);
    for (const GList *link = solvers->waiting.head; link;) {
        Job *next = job_at(link);

        link = link->next;
        if (may_start(solvers, next))
            start(solvers, next);
    }
}
