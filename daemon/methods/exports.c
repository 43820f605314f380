/* Matches as documents: handing one out, and replaying one that is handed in. */
#include "adding.h"
#include "ask.h"
#include "methods.h"

#include "match/export.h"

Outcome method_export(Call *call, GError **error)
{
    Match *match = NULL;
    const Outcome outcome = lookup_match(call, &match, error);

    if (outcome == DONE)
        export_write(call->result, match->record);
    return outcome;
}

/* Whether a failure to replay an export is the document's fault rather than the daemon's. */
static gboolean is_fault_of_export(const Job *job)
{
    const Answer *answer = &job->answer;

    if (answer->error->code == FAILURE_CANNOT_REPLAY)
        return job->record->rules == jsontext_get_integer(job->game->rules, "rules");
    return answer->is_early && answer->error->code != FAILURE_LIMIT &&
           answer->error->code != FAILURE_PLUGIN_FAULT;
}

/* As JSON the moves take many times their room, and a crowd's would be over the limit for all. */
static Record *take_export(Call *call, GError **error)
{
    json_t *moves = json_object_get(call->params[PARAM_EXPORT], "moves");
    Record *record = export_read(call->params[PARAM_EXPORT], error);

    call->message_bytes -= MIN(call->message_bytes, json_array_size(moves) * BYTES_PER_JSON_VALUE);
    json_array_clear(moves);
    return record;
}

static Outcome replay_export(Call *call, Order order, GError **error)
{
    if (!call->job) {
        call->record = take_export(call, error);

        Game *game =
            call->record ? catalog_find(call->service->catalog, call->record->game, error) : NULL;
        if (!game)
            return FAILED;
        call->handle = replay_handle_new(game);
        ask_start(call, (Job){.game = game,
                              .handle = call->handle,
                              .record = call->record,
                              .turn = call->record->progress.turn,
                              .order = order});
    }

    const Outcome outcome = ask_wait(call, error);
    if (outcome == FAILED && is_fault_of_export(call->job))
        failure_recast(error, FAILURE_BAD_EXPORT, "%s",
                       (*error)->code == FAILURE_BAD_MAP ? "its map: " : "");
    return outcome;
}

Outcome method_import(Call *call, GError **error)
{
    const Outcome outcome = replay_export(call, (Order){.kind = ORDER_IMPORT}, error);

    return outcome == DONE ? adding_finish(call, call->job->answer.record, error) : outcome;
}

Outcome method_verify(Call *call, GError **error)
{
    const Order order = {.kind = ORDER_VERIFY,
                         .text = call_string(call, PARAM_MAP),
                         .options = call->params[PARAM_OPTIONS],
                         .is_random = call_flag(call, PARAM_RANDOM),
                         .seed = call_integer(call, PARAM_SEED, -1)};

    if (order.text && order.is_random)
        return fail(error, FAILURE_USAGE, "give a map or ask for a random one, not both");

    const Outcome outcome =
        record_check_map(order.text, error) ? replay_export(call, order, error) : FAILED;
    if (outcome != DONE)
        return outcome;

    const Progress *progress = &call->record->progress;
    return call_return(call,
                       json_pack("{ss ss sI sI}", "game", call->record->game, "status",
                                 status_names[progress->status], "score",
                                 (json_int_t)progress->score, "turn", (json_int_t)progress->turn));
}
