/* Playing a match, and looking at it. */
#include "ask.h"
#include "methods.h"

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

static void write_quietly(GString *out, const Match *match)
{
    jsontext_literal(out, "{\"match\":");
    jsontext_string(out, match->name);
    progress_write(out, &match->record->progress);
    g_string_append_c(out, '}');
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
    commit_change(call->service->commit, match, answer->move, answer->text);
    if (call_flag(call, PARAM_QUIET))
        write_quietly(call->result, match);
    else
        match_write_view(call->result, match->name, answer->text);
    return DONE;
}

static Outcome show_now(Call *call, GError **error)
{
    Outcome outcome = lookup_claim_match(call, error);

    if (outcome == DONE)
        outcome = ask_claimed(call, (Order){.kind = ORDER_SHOW}, error);
    if (outcome == DONE)
        match_write_view(call->result, call->match->name, call->job->answer.text);
    return outcome;
}

static Outcome show_earlier(Call *call, GError **error)
{
    Outcome outcome = DONE;

    if (!call->job)
        outcome = ask_about_turn(call, "show", error);
    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    if (outcome == DONE)
        match_write_view(call->result, call->name, call->job->answer.text);
    return outcome;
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
    Match *match = NULL;
    const Outcome outcome = lookup_match(call, &match, error);

    if (outcome != DONE)
        return outcome;
    watchers_remove(call->service->watchers, match->id, &call->outbox);
    return call_return(call, json_pack("{ss}", "match", match->name));
}
