/* Playing a match, looking at it, and taking moves back. */
#include "ask.h"
#include "methods.h"

#include "match/export.h"

static gboolean check_turn(const Call *call, GError **error)
{
    const guint turn = call->match->record->progress.turn;
    const gint64 at_turn = call_integer(call, PARAM_AT_TURN, turn);

    if (at_turn != turn)
        return fail(error, FAILURE_WRONG_TURN,
                    "the match is at turn %u, not %" G_GINT64_FORMAT "; nothing was played", turn,
                    at_turn);
    return TRUE;
}

static Outcome return_quietly(Call *call, const Match *match)
{
    jsontext_literal(call->result, "{\"match\":");
    jsontext_string(call->result, match->name);
    progress_write(call->result, &match->record->progress);
    g_string_append_c(call->result, '}');
    return DONE;
}

/* A move is stored only once its view is built, so one that breaks the plugin never is. */
Outcome method_move(Call *call, GError **error)
{
    const Order order = {.kind = ORDER_MOVE, .text = call_string(call, PARAM_MOVE)};

    if (call_flag(call, PARAM_CHAINED) && call->outbox.has_failed_reply)
        return fail(error, FAILURE_WRONG_TURN,
                    "the request before this one failed; nothing was played");

    Outcome outcome = lookup_claim_match(call, error);
    if (outcome == DONE)
        outcome = check_turn(call, error) ? ask_claimed(call, order, error) : FAILED;
    if (outcome != DONE)
        return outcome;

    const Answer *answer = &call->job->answer;
    Match *match = call->match;
    record_add_move(match->record, answer->move);
    answer_note_outcome(answer, match->record);
    commit_change(call->service->commit, match, answer->move, answer->fields);
    return call_flag(call, PARAM_QUIET) ? return_quietly(call, match)
                                        : call_return_view(call, match->name);
}

static Outcome show_now(Call *call, GError **error)
{
    Outcome outcome = lookup_claim_match(call, error);

    if (outcome == DONE)
        outcome = ask_claimed(call, (Order){.kind = ORDER_SHOW}, error);
    return outcome == DONE ? call_return_view(call, call->match->name) : outcome;
}

static Outcome show_earlier(Call *call, GError **error)
{
    Outcome outcome = DONE;

    if (!call->job)
        outcome = ask_about_turn(call, "show", error);
    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    return outcome == DONE ? call_return_view(call, call->name) : outcome;
}

Outcome method_show(Call *call, GError **error)
{
    return call->params[PARAM_TURN] ? show_earlier(call, error) : show_now(call, error);
}

Outcome method_watch(Call *call, GError **error)
{
    const gboolean is_lasting = call_flag(call, PARAM_LASTING);
    const Outcome outcome = show_now(call, error);

    if (outcome == DONE && (is_lasting || call->match->record->progress.status == STATUS_PLAYING))
        watchers_add(call->service->watchers, call->match->id, &call->outbox, is_lasting);
    return outcome;
}

Outcome method_unwatch(Call *call, GError **error)
{
    Match *match = lookup_match(call, error);

    if (!match)
        return FAILED;
    watchers_remove(call->service->watchers, match->id, &call->outbox);
    return call_return(call, json_pack("{ss}", "match", match->name));
}

/* The past */

Outcome method_log(Call *call, GError **error)
{
    const Match *match = lookup_match(call, error);

    if (match)
        jsontext_lines(call->result, match->record->moves);
    return match != NULL;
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
    commit_change(call->service->commit, call->match, NULL, answer->fields);
    return call_return_view(call, call->name);
}

Outcome method_export(Call *call, GError **error)
{
    const Match *match = lookup_match(call, error);

    if (match)
        export_write(call->result, match->record);
    return match != NULL;
}
