/* A match's past, which every game has without any code of its own. */
#include "adding.h"
#include "ask.h"
#include "methods.h"

Outcome method_log(Call *call, GError **error)
{
    Match *match = NULL;
    const Outcome outcome = lookup_match(call, &match, error);

    if (outcome == DONE)
        jsontext_lines(call->result, match->record->moves);
    return outcome;
}

static Outcome go_back(Call *call, ViewDetail detail, GError **error)
{
    const Match *match = call->match;
    const guint turn = match->record->progress.turn;
    const gint64 count = call_integer(call, PARAM_COUNT, 1);

    if (count > turn)
        return fail(error, FAILURE_NO_SUCH_TURN,
                    "cannot take back %" G_GINT64_FORMAT " move%s: the match is at turn %u", count,
                    count == 1 ? "" : "s", turn);

    Game *game = lookup_game_of(call, match, error);
    if (!game)
        return FAILED;
    ask_aside(call, match, game, replay_handle_new(game), turn - count,
              (Order){.kind = ORDER_SHOW, .detail = detail});
    return ask_wait_for_match(call, error);
}

static gboolean is_fault_of_view(const Job *job)
{
    const Answer *answer = job && job->is_done ? &job->answer : NULL;

    return answer && g_error_matches(answer->error, FAILURE, FAILURE_PLUGIN_FAULT) &&
           answer->callback & (IN_DESCRIBE | IN_LIST_MOVES | IN_DRAW);
}

/* Undo is the way out of a turn that cannot be drawn, so it makes do with less of a view. */
Outcome method_undo(Call *call, GError **error)
{
    Outcome outcome = lookup_claim_match(call, error);

    if (outcome != DONE)
        return outcome;
    outcome = call->job ? ask_wait_for_match(call, error) : go_back(call, VIEW_FULL, error);
    while (outcome == FAILED && is_fault_of_view(call->job) &&
           call->job->order.detail != VIEW_UNDRAWN) {
        g_clear_error(error);
        outcome = go_back(call, call->job->order.detail + 1, error);
    }
    if (outcome != DONE)
        return outcome;

    const Answer *answer = &call->job->answer;
    Record *record = record_new_cut(call->record, call->job->turn);
    answer_note_outcome(answer, record);
    match_rewind(call->match, record, g_steal_pointer(&call->handle));
    commit_change(call->service->commit, call->match, NULL, answer->text);
    match_write_view(call->result, call->name, answer->text);
    return DONE;
}

Outcome method_fork(Call *call, GError **error)
{
    Outcome outcome = call->job ? DONE : ask_about_turn(call, "fork at", error);

    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    if (outcome != DONE)
        return outcome;

    g_autoptr(Record) record = record_new_cut(call->record, call->job->turn);
    return adding_finish(call, record, error);
}
