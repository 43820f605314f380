/* What is the same wherever a game runs: games, positions, and the life of a job. */
#include "parts.h"

#include "child.h"
#include "solvers.h"

#include "common/failure.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

Engines *engines_new(const Settings *settings, const char *program)
{
    Engines *engines = g_new(Engines, 1);

    *engines = (Engines){.settings = settings, .program = program, .solvers = solvers_new()};
    return engines;
}

/* By a descriptor, since under valgrind /proc/self/exe opens as gamed but runs as valgrind. */
const char *engines_own_program(void)
{
    static char path[32] = "/proc/self/exe";
    const int kept = open(path, O_RDONLY | O_CLOEXEC);

    if (kept >= 0)
        g_snprintf(path, sizeof path, "/proc/self/fd/%d", kept);
    return path;
}

void engines_free(Engines *engines)
{
    solvers_free(engines->solvers);
    children_reap(engines);
    g_free(engines);
}

guint rate_count(Rate *rate, gint64 span)
{
    const gint64 now = g_get_monotonic_time();

    if (rate->count == 0 || now - rate->start > span)
        *rate = (Rate){.start = now};
    return ++rate->count;
}

/* Games */

Game *game_new(Engines *engines, const char *path, int image)
{
    Game *game = g_rc_box_new(Game);

    *game = (Game){.engines = engines, .path = g_strdup(path), .image = image};
    return game;
}

Game *game_ref(Game *game)
{
    return g_rc_box_acquire(game);
}

static void game_clear(gpointer data)
{
    Game *game = data;

    if (game->engine)
        game->engine->class->free(game->engine);
    close(game->image);
    json_decref(game->rules);
    g_free(game->checksum);
    g_free(game->stray_death);
    g_free(game->path);
}

void game_unref(Game *game)
{
    g_rc_box_release_full(game, game_clear);
}

const char *game_name(const Game *game)
{
    return game->name ? game->name : game->path;
}

gboolean game_is_isolated(const Game *game)
{
    return game->is_isolated;
}

const json_t *game_rules(const Game *game)
{
    return game->rules;
}

guint64 game_printed_bytes(const Game *game)
{
    return game->printed_bytes;
}

const char *game_stray_death(const Game *game)
{
    return game->stray_death;
}

gboolean game_has(const Game *game, const char *flag)
{
    return json_is_true(json_object_get(game->rules, flag));
}

/* Positions */

ReplayHandle *replay_handle_new_in(Game *game, Engine *engine)
{
    ReplayHandle *handle = g_rc_box_new(ReplayHandle);

    *handle = (ReplayHandle){.game = game_ref(game), .engine = engine};
    return handle;
}

ReplayHandle *replay_handle_new(Game *game)
{
    return replay_handle_new_in(game, game->engine);
}

void replay_handle_forget(ReplayHandle *handle)
{
    handle->engine->class->close(handle->engine, handle);
    handle->followed = handle->footprint = 0;
}

static void replay_handle_clear(gpointer data)
{
    ReplayHandle *handle = data;

    replay_handle_forget(handle);
    game_unref(handle->game);
}

void replay_handle_unref(ReplayHandle *handle)
{
    g_rc_box_release_full(handle, replay_handle_clear);
}

Game *replay_handle_game(const ReplayHandle *handle)
{
    return handle->game;
}

gsize replay_handle_footprint(const ReplayHandle *handle)
{
    return handle->footprint;
}

/* Jobs */

/* These can take long by design, so they get workers of their own even if the game has none. */
static gboolean is_for_solver(const JobRequest *request)
{
    const OrderKind kind = request->order.kind;

    return (kind == ORDER_SOLVE || kind == ORDER_HINT || kind == ORDER_REVIEW) &&
           !request->handle && request->game->engines->program;
}

Job *job_start(const JobRequest *request)
{
    Job *job = g_new(Job, 1);
    Record *record = request->record;

    *job = (Job){.request = *request, .is_starting = TRUE, .place.waker.data = job};
    game_ref(request->game);
    answer_init(&job->answer);
    if (record) {
        record_ref(record);
        job->end = record_length_at(record, request->turn);
    }
    job->is_aside = is_for_solver(request);
    if (job->is_aside) {
        solvers_add(request->game->engines->solvers, job);
    } else {
        ReplayHandle *handle =
            request->handle ? g_rc_box_acquire(request->handle) : replay_handle_new(request->game);

        job->request.handle = handle;
        handle->engine->class->start(handle->engine, job);
    }
    job->is_starting = FALSE;
    return job;
}

Order job_order(const Job *job)
{
    const Record *record = job->request.record;
    const gsize followed = job->request.handle->followed;
    Order order = job->request.order;

    if (!record)
        return order;
    order.record = record;
    order.moves = record->moves->str + followed;
    order.length = job->end - followed;
    order.has_claim = order.kind != ORDER_BEGIN && job->end == record->moves->len;
    order.claimed_status = record->progress.status;
    order.claimed_score = record->progress.score;
    return order;
}

static void log_fault(const Job *job)
{
    const JobRequest *request = &job->request;
    const Answer *answer = &job->answer;
    g_autoptr(GString) line = g_string_new(answer->error->message);

    if (request->match)
        g_string_append_printf(line, "; match %s", request->match);
    if (request->record)
        g_string_append_printf(line, "; turn %u", answer->turn);
    if (request->record && answer->turn < request->turn && answer->callback != IN_CREATE) {
        const char *move =
            request->record->moves->str + record_length_at(request->record, answer->turn);

        g_string_append_printf(line, "; replaying the move '%.*s'",
                               (int)MIN(strcspn(move, "\n"), MOVE_LIMIT), move);
    } else if (request->order.kind == ORDER_MOVE && answer->turn == request->turn) {
        g_string_append_printf(line, "; move '%.*s'", MOVE_LIMIT, request->order.text);
    }
    g_warning("%s", line->str);
}

void job_finish(Job *job)
{
    ReplayHandle *handle = job->request.handle;
    const Answer *answer = &job->answer;

    waiter_leave(&job->place);
    job->is_done = TRUE;
    handle->footprint = answer->footprint;
    handle->followed = answer->record ? answer->record->moves->len : job->end;
    if (answer->move)
        handle->followed += strlen(answer->move) + 1;
    if (answer->footprint == 0)
        replay_handle_forget(handle);
    if (g_error_matches(answer->error, FAILURE, FAILURE_PLUGIN_FAULT) && handle->game->rules)
        log_fault(job);
    if (!job->is_starting)
        task_wake(job->request.task);
}

const JobRequest *job_request(const Job *job)
{
    return &job->request;
}

const Answer *job_answer(const Job *job)
{
    return job->is_done ? &job->answer : NULL;
}

void job_free(Job *job)
{
    const JobRequest *request = &job->request;
    ReplayHandle *handle = request->handle;

    if (handle && !job->is_done)
        handle->engine->class->abandon(handle->engine, job);
    waiter_leave(&job->place);
    if (handle && job->answer.move && handle->followed > request->record->moves->len)
        replay_handle_forget(handle);
    if (handle)
        replay_handle_unref(handle);
    if (job->is_aside)
        solvers_remove(request->game->engines->solvers, job);
    answer_clear(&job->answer);
    if (request->record)
        record_unref(request->record);
    game_unref(request->game);
    g_free(job);
}

Job *job_run(const JobRequest *request)
{
    Job *job = job_start(request);

    while (!job->is_done)
        g_main_context_iteration(NULL, TRUE);
    return job;
}
