#include "engine.h"

#include "worker.h"

#include "common/failure.h"
#include "game/perform.h"
#include "game/plugin.h"

#include <unistd.h>

enum {
    MOST_SOLVERS = 8,     /* for each game; this bounds the memory of its searches */
    MOST_SOLVES = 7,      /* which leaves a place for hints and reviews */
    MOST_LONG_SOLVES = 6, /* and one for short solves */
    SOLVER_NICENESS = 10,
};

/* A worker for one solve, hint or review at a time, so that no move waits for a search, and a
 * search can be ended at any moment. It keeps its last replay, since the next job is often about
 * the same match, a move later. */
typedef struct Solver {
    ReplayHandle handle;
    Record *record;
    const Job *job; /* NULL while it is idle */
} Solver;

static void solver_clear(Solver *solver)
{
    g_clear_pointer(&solver->handle.worker, worker_free);
    g_clear_pointer(&solver->record, record_unref);
}

/* Games */

Game *game_ref(Game *game)
{
    return g_rc_box_acquire(game);
}

static void game_clear(gpointer data)
{
    Game *game = data;

    for (guint i = 0; i < MOST_SOLVERS; i++)
        solver_clear(&game->solvers[i]);
    g_free(game->solvers);
    g_clear_pointer(&game->worker, worker_free);
    close(game->image);
    json_decref(game->rules);
    g_free(game->stray_death);
    g_free(game->path);
}

void game_unref(Game *game)
{
    g_rc_box_release_full(game, game_clear);
}

/* Handles */

ReplayHandle *replay_handle_new(Game *game)
{
    ReplayHandle *handle = g_rc_box_new0(ReplayHandle);

    *handle = (ReplayHandle){.game = game_ref(game), .worker = game->worker};
    return handle;
}

/* The next job begins again from the start of the record. */
static void forget_replay(ReplayHandle *handle)
{
    if (handle->worker)
        worker_forget(handle->worker, handle);
    g_clear_pointer(&handle->replay, replay_free);
    handle->followed = handle->footprint = 0;
}

static void replay_handle_clear(gpointer data)
{
    ReplayHandle *handle = data;

    forget_replay(handle);
    game_unref(handle->game);
}

void replay_handle_unref(ReplayHandle *handle)
{
    g_rc_box_release_full(handle, replay_handle_clear);
}

/* Jobs */

/* Starts a job that has its handle. A replay cannot go back, so one that is too far begins anew. */
static void carry_out(Job *job)
{
    ReplayHandle *handle = job->handle;
    const guint first_turn = job->order.kind == ORDER_REVIEW ? job->order.first_turn : job->turn;

    if (job->record && !job->order.follows &&
        handle->followed > record_length_at(job->record, first_turn))
        forget_replay(handle);
    if (handle->worker) {
        worker_add(handle->worker, job);
        return;
    }

    const Order order = job_order(job);
    perform(job->game->descriptor, &handle->replay, &order, &job->answer);
    job_note_answer(job);
}

static gboolean is_solve(const Job *job)
{
    return job && job->order.kind == ORDER_SOLVE;
}

static gboolean is_long_solve(const Job *job)
{
    return is_solve(job) && job->order.seconds > DEFAULT_SOLVE_SECONDS;
}

/* Returns NULL if the job has to wait. */
static Solver *choose_solver(const Job *job)
{
    Solver *chosen = NULL;
    guint solves = is_solve(job);
    guint long_solves = is_long_solve(job);

    for (Solver *solver = job->game->solvers; solver < job->game->solvers + MOST_SOLVERS;
         solver++) {
        solves += is_solve(solver->job);
        long_solves += is_long_solve(solver->job);
        if (!solver->job && (!chosen || solver->record == job->record))
            chosen = solver;
    }
    return solves <= MOST_SOLVES && long_solves <= MOST_LONG_SOLVES ? chosen : NULL;
}

static gboolean start_in_solver(Job *job)
{
    Solver *solver = choose_solver(job);

    if (!solver)
        return FALSE;
    if (!solver->handle.worker)
        solver->handle.worker = worker_new(job->game, SOLVER_NICENESS);
    if (solver->record != job->record) {
        forget_replay(&solver->handle);
        g_clear_pointer(&solver->record, record_unref);
        solver->record = record_ref(job->record);
    }
    solver->job = job;
    job->solver = solver;
    job->handle = &solver->handle;
    carry_out(job);
    return TRUE;
}

/* A search that nobody waits for is killed. */
static void release_solver(const Job *job)
{
    GQueue *waiting = &job->game->waiting_advice;
    GList *next = waiting->head;

    if (!job->is_done)
        solver_clear(job->solver);
    job->solver->job = NULL;
    while (next && !start_in_solver(next->data))
        next = next->next;
    if (next)
        g_queue_delete_link(waiting, next);
}

static gboolean is_advice(OrderKind kind)
{
    return kind == ORDER_SOLVE || kind == ORDER_HINT || kind == ORDER_REVIEW;
}

Job *job_start(const Job *wanted)
{
    Job *job = g_memdup2(wanted, sizeof *wanted);
    Game *game = game_ref(job->game);

    job->task = NULL; /* A job that is done at once must wake nobody. */
    job->match = g_strdup(job->match);
    job->order.text = g_strdup(job->order.text);
    answer_init(&job->answer);
    if (job->record)
        job->end = record_length_at(record_ref(job->record), job->turn);
    if (job->handle || !is_advice(job->order.kind) || !game->program) {
        job->handle = job->handle ? g_rc_box_acquire(job->handle) : replay_handle_new(game);
        carry_out(job);
    } else if (!start_in_solver(job)) {
        g_queue_push_tail(&game->waiting_advice, job);
    }
    job->task = wanted->task;
    return job;
}

static Job *wait_for(Job *job)
{
    while (!job->is_done)
        g_main_context_iteration(NULL, TRUE);
    return job;
}

Job *job_run_now(const Job *wanted)
{
    return wait_for(job_start(wanted));
}

void job_free(Job *job)
{
    if (job->solver) {
        release_solver(job);
    } else if (job->handle) {
        if (!job->is_done)
            worker_remove(job->handle->worker, job);
        replay_handle_unref(job->handle);
    } else {
        g_queue_remove(&job->game->waiting_advice, job);
    }
    g_free((char *)job->match);
    g_free((char *)job->order.text);
    answer_clear(&job->answer);
    g_clear_pointer(&job->record, record_unref);
    game_unref(job->game);
    g_free(job);
}

/* Loading */

static gboolean load_in_worker(Game *game, GError **error)
{
    game->image = image_new(error);
    game->worker = worker_new(game, 0);
    return game->image >= 0;
}

/* valgrind finds a library's symbols by its name, so this copy has one until it has been loaded. */
static gboolean load_here(Game *game, GError **error)
{
    g_autofree char *name = NULL;

    game->image = g_file_open_tmp("gamed-XXXXXX.so", &name, error);
    if (game->image < 0)
        return FALSE;
    if (image_fill(game->image, game->path, error))
        game->descriptor = image_load(game->image, game->path, error);
    unlink(name);
    return game->descriptor != NULL;
}

Job *game_load_start(const char *path, const Settings *settings, const char *program, Task *task,
                     GError **error)
{
    g_autoptr(Game) game = g_rc_box_new(Game);

    *game = (Game){.path = g_strdup(path), .settings = settings, .program = program};
    game->name = game->path;
    game->solvers = g_new0(Solver, MOST_SOLVERS);
    if (!(program ? load_in_worker : load_here)(game, error))
        return NULL;
    return job_start(&(Job){.game = game, .order.kind = ORDER_DESCRIBE, .task = task});
}

static gboolean read_description(Game *game, const Answer *answer, GError **error)
{
    if (answer->error) {
        g_propagate_error(error, g_error_copy(answer->error));
        return FALSE;
    }
    game->rules = answer_parse(answer);
    if (!descriptor_is_name(jsontext_get_string(game->rules, "game")))
        return fail(error, FAILURE_PLUGIN_FAULT, "its description makes no sense");
    game->name = jsontext_get_string(game->rules, "game");
    return TRUE;
}

/* The process that described it has seen no match, and is of no more use. */
static gboolean place(Game *game, gboolean is_isolated, GError **error)
{
    if (image_is_empty(game->image))
        g_warning("no room for a private copy of %s: restart gamed to change that file",
                  game->path);
    g_clear_pointer(&game->worker, worker_free);
    game->is_isolated = is_isolated;
    if (is_isolated)
        game->worker = worker_new(game, 0);
    else
        game->descriptor = image_load(game->image, game->path, error);
    return game->worker || game->descriptor;
}

Game *game_load_finish(Job *job, Game *known, gboolean is_isolated, GError **error)
{
    g_autoptr(Game) game = game_ref(job->game);
    const gboolean is_described = read_description(game, &job->answer, error);

    job_free(job);
    if (!is_described)
        return NULL;
    if (known && image_equal(game->image, known->image))
        return game_ref(known);
    return !game->program || place(game, is_isolated, error) ? g_steal_pointer(&game) : NULL;
}

Game *game_load_now(const char *path, const Settings *settings, const char *program,
                    gboolean is_isolated, GError **error)
{
    Job *job = game_load_start(path, settings, program, NULL, error);

    return job ? game_load_finish(wait_for(job), NULL, is_isolated, error) : NULL;
}
