#include "engine.h"

#include "solvers.h"
#include "worker.h"

#include "common/failure.h"
#include "game/descriptor.h"
#include "game/image.h"
#include "game/perform.h"

#include <unistd.h>

/* Games */

Game *game_ref(Game *game)
{
    return g_rc_box_acquire(game);
}

static void game_clear(gpointer data)
{
    Game *game = data;

    solvers_drop_game(game);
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

    handle->game = game_ref(game);
    return handle;
}

/* The next job begins again from the start of the record. */
static void forget_replay(ReplayHandle *handle)
{
    if (handle->game->worker)
        worker_forget(handle->game->worker, handle);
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

/* Jobs in this process */

static void run_here(Job *job)
{
    const Order order = job_order(job);

    perform(job->game->descriptor, &job->handle->replay, &order, &job->answer);
    job_finish(job);
}

/* Jobs anywhere */

static gboolean is_advice(OrderKind kind)
{
    return kind == ORDER_SOLVE || kind == ORDER_HINT || kind == ORDER_REVIEW;
}

Job *job_start(const Job *wanted)
{
    Job *job = g_memdup2(wanted, sizeof *wanted);
    Game *game = game_ref(job->game);

    job->task = NULL; /* for as long as it may be done at once */
    answer_init(&job->answer);
    if (job->record)
        job->end = record_length_at(record_ref(job->record), job->turn);
    job->is_for_solver = is_advice(job->order.kind) && !job->handle && game->program;
    if (job->is_for_solver) {
        solvers_add(job);
    } else {
        job->handle = job->handle ? g_rc_box_acquire(job->handle) : replay_handle_new(game);
        if (game->worker)
            worker_add(game->worker, job);
        else
            run_here(job);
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

static void release_handle(Job *job)
{
    if (!job->is_done)
        worker_remove(job->game->worker, job);
    else if (job->answer.move && job->handle->followed > job->record->moves->len)
        forget_replay(job->handle);
    replay_handle_unref(job->handle);
}

void job_free(Job *job)
{
    if (job->is_for_solver)
        solvers_remove(job);
    else
        release_handle(job);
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
