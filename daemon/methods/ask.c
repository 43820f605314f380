#include "ask.h"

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
        failure_recast(error, FAILURE_CANNOT_REPLAY, "cannot replay %s: ", call->name);
    return outcome;
}

Outcome ask_claimed(Call *call, Order order, GError **error)
{
    Match *match = call->match;

    if (!call->job) {
        Game *game = lookup_game_of(call, match, error);

        if (!game)
            return FAILED;
        if (match->handle && match->handle->game != game)
            g_clear_pointer(&match->handle, replay_handle_unref);
        if (!match->handle)
            match->handle = replay_handle_new(game);
        call->name = g_strdup(match->name);
        ask_start(call, (Job){.game = game,
                              .handle = match->handle,
                              .record = match->record,
                              .turn = match->record->progress.turn,
                              .order = order,
                              .match = call->name});
    }
    return ask_wait_for_match(call, error);
}

void ask_aside(Call *call, const Match *match, Game *game, ReplayHandle *handle, guint turn,
               Order order)
{
    g_clear_pointer(&call->job, job_free);
    g_clear_pointer(&call->handle, replay_handle_unref);
    call->handle = handle;
    if (!call->record) {
        call->name = g_strdup(match->name);
        call->record = record_ref(match->record);
    }
    ask_start(call, (Job){.game = game,
                          .handle = handle,
                          .record = call->record,
                          .turn = turn,
                          .order = order,
                          .match = call->name});
}

Outcome ask_about_turn(Call *call, const char *verb, GError **error)
{
    Match *match = NULL;
    const Outcome outcome = lookup_match(call, &match, error);

    if (outcome != DONE)
        return outcome;
    /* Its last moves may yet be taken back, and the claim is how this would hear of it. */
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
        ask_aside(call, match, game, replay_handle_new(game), turn, (Order){.kind = ORDER_SHOW});
    return game != NULL;
}
