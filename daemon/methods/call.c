#include "call.h"

#include "store/store.h"

/* The jobs ahead hold unless the daemon has refused a move that the game may have played. */
void call_advance(Call *call, gboolean has_failed)
{
    if (call->ahead.head && (!has_failed || (call->job->is_done && !call->job->answer.move))) {
        job_free(call->job);
        call->job = g_queue_pop_head(&call->ahead);
    } else {
        call_reset(call);
    }
}

void call_reset(Call *call)
{
    g_clear_pointer(&call->job, job_free);
    g_queue_clear_full(&call->ahead, (GDestroyNotify)job_free);
    g_clear_pointer(&call->handle, replay_handle_unref);
    g_clear_pointer(&call->record, record_unref);
    if (call->claim.is_queued)
        registry_release(call->service->registry, call->match, &call->claim);
    call->match = NULL;
    if (call->scan != 0)
        catalog_stop_waiting(call->service->catalog, &call->task);
    call->scan = 0;
    call_keep(call, NULL, NULL);
}

gpointer call_keep(Call *call, gpointer work, GDestroyNotify free_work)
{
    if (call->work && call->free_work)
        call->free_work(call->work);
    call->work = work;
    call->free_work = free_work;
    return work;
}

const char *call_string(const Call *call, Param param)
{
    return json_string_value(call->params[param]);
}

gint64 call_integer(const Call *call, Param param, gint64 absent)
{
    return call->params[param] ? json_integer_value(call->params[param]) : absent;
}

gboolean call_flag(const Call *call, Param param)
{
    return json_is_true(call->params[param]);
}

Outcome call_return(Call *call, json_t *value)
{
    jsontext_value(call->result, value);
    json_decref(value);
    return DONE;
}

Outcome call_return_answer(Call *call, json_t *first)
{
    g_string_append_c(call->result, '{');
    jsontext_fields(call->result, first);
    g_string_append_printf(call->result, "%s%s}", first ? "," : "", call->job->answer.fields->str);
    json_decref(first);
    return DONE;
}

Outcome call_return_view(Call *call, const char *name)
{
    g_string_append_c(call->result, '{');
    match_write_view(call->result, name, call->job->answer.fields);
    g_string_append_c(call->result, '}');
    return DONE;
}

Outcome outcome_of_step(Call *call, Step step)
{
    if (step == STEP_MORE)
        return call_defer(call);
    return step == STEP_DONE ? DONE : FAILED;
}

/* Steps that methods share */

/* Finding */

Match *lookup_loaded(const Call *call, const char *name)
{
    Match *match = registry_find(call->service->registry, &call->temporaries, name);

    return match ? match : registry_find(call->service->registry, NULL, name);
}

gboolean lookup_no_such_match(const Call *call, const char *name, GError **error)
{
    return database_check(call->service->database, error) &&
           fail(error, FAILURE_NO_SUCH_MATCH, "there is no match '%s'; `gamectl list` shows them",
                name);
}

Match *lookup_named(const Call *call, const char *name, GError **error)
{
    Match *match = lookup_loaded(call, name);

    if (match)
        return match;

    const Service *service = call->service;
    const gint64 id = store_find(service->database, name);
    Stored stored;
    g_autoptr(Record) record = id ? store_load(service->database, id, name, &stored) : NULL;

    if (!record) {
        lookup_no_such_match(call, name, error);
        return NULL;
    }

    match = registry_add(service->registry, NULL, id, name, record);
    match->stored = stored;
    return match;
}

static Match *find_match(const Call *call, GError **error)
{
    Database *database = call->service->database;
    g_autofree char *current = call->params[PARAM_MATCH] ? NULL : store_current(database);
    const char *name = current ? current : call_string(call, PARAM_MATCH);

    if (!name && database_check(database, error))
        failure_set(error, FAILURE_NO_SUCH_MATCH,
                    "there is no current match; make one with `gamectl new GAME`, or choose one "
                    "with `gamectl use NAME`");
    return name ? lookup_named(call, name, error) : NULL;
}

Match *lookup_match(Call *call, GError **error)
{
    Match *match = find_match(call, error);

    if (match) {
        call->is_temporary = match_is_temporary(match);
        registry_touch(call->service->registry, match);
    }
    return match;
}

Outcome lookup_claim_match(Call *call, GError **error)
{
    if (!call->match)
        call->match = find_match(call, error);
    if (!call->match)
        return FAILED;
    call->is_temporary = match_is_temporary(call->match);
    return registry_claim(call->match, &call->claim) ? DONE : PENDING;
}

Game *lookup_game(const Call *call, GError **error)
{
    return catalog_find(call->service->catalog, call_string(call, PARAM_GAME), error);
}

Game *lookup_game_of(const Call *call, const Match *match, GError **error)
{
    Game *game = catalog_find(call->service->catalog, match->record->game, NULL);

    if (!game)
        failure_set(error, FAILURE_CANNOT_REPLAY,
                    "cannot replay %s: the plugin of %s is missing; put it where the daemon looks "
                    "(see `man gamed`), and run `gamectl reload`",
                    match->name, match->record->game);
    return game;
}

/* Asking */

void ask_start(Call *call, Job request)
{
    request.task = &call->task;
    call->job = job_start(&request);
}

Outcome ask_wait(const Call *call, GError **error)
{
    const Answer *answer = &call->job->answer;

    if (!call->job->is_done)
        return PENDING;
    if (answer->error)
        g_propagate_error(error, g_error_copy(answer->error));
    return answer->error == NULL;
}

Outcome ask_wait_for_match(const Call *call, GError **error)
{
    const Outcome outcome = ask_wait(call, error);

    if (outcome == FAILED && call->job->answer.is_early)
        failure_recast(error, FAILURE_CANNOT_REPLAY, "cannot replay %s: ", call->job->match);
    return outcome;
}

void ask_aside(Call *call, const Match *match, Game *game, ReplayHandle *handle, guint turn,
               Order order)
{
    g_clear_pointer(&call->job, job_free);
    g_clear_pointer(&call->handle, replay_handle_unref);
    call->handle = handle;
    if (!call->record)
        call->record = record_ref(match->record);
    ask_start(call, (Job){.game = game,
                          .handle = handle,
                          .record = call->record,
                          .turn = turn,
                          .order = order,
                          .match = match->name});
}

Outcome ask_about_turn(Call *call, const char *verb, Order order, GError **error)
{
    Match *match = lookup_match(call, error);

    if (!match)
        return FAILED;
    /* If the pending commit fails, the match is dropped, and the claim makes this request start
     * again. */
    if (match->is_changed) {
        call->match = match;
        registry_claim(match, &call->claim);
    }

    const guint last = match->record->progress.turn;
    const gint64 turn = call_integer(call, PARAM_TURN, last);
    if (turn > last)
        return fail(error, FAILURE_NO_SUCH_TURN,
                    "cannot %s turn %" G_GINT64_FORMAT ": the match is at turn %u", verb, turn,
                    last);

    Game *game = lookup_game_of(call, match, error);
    if (game)
        ask_aside(call, match, game, replay_handle_new(game), turn, order);
    return game != NULL;
}
