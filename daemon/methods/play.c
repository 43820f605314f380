/* Playing a match, looking at it, and taking moves back. */
#include "call.h"
#include "methods.h"

#include "match/export.h"

#include <string.h>

enum {
    LONGEST_RUN = 1024,
    LONGEST_LINE_OF_RUN = 4096,
};

/* Runs. A worker answers in a later pass, so a script would pay for one commit with each move. The
 * moves and shows that a client has sent behind its request therefore go to the worker with it. */

/* Returns FALSE if the request ends the run. It is checked in full only when its turn comes. */
static gboolean start_ahead(Call *call, const Request *request)
{
    const gboolean is_move = g_str_equal(request->method, "move");
    const json_t *params[PARAMS];
    const Job *last = call->ahead.tail ? call->ahead.tail->data : call->job;
    const guint turn = last->turn + (last->order.kind == ORDER_MOVE); /* unless a move is refused */

    if (call->ahead.length == LONGEST_RUN || !(is_move || g_str_equal(request->method, "show")) ||
        !params_read(params, request, is_move ? P(MOVE) : 0,
                     P(MATCH) | P(AT_TURN) | P(CHAINED) | P(QUIET), NULL) ||
        g_strcmp0(json_string_value(params[PARAM_MATCH]), call_string(call, PARAM_MATCH)) != 0 ||
        (params[PARAM_AT_TURN] && json_integer_value(params[PARAM_AT_TURN]) != turn))
        return FALSE;

    const Order order = {.kind = is_move ? ORDER_MOVE : ORDER_SHOW,
                         .text = json_string_value(params[PARAM_MOVE]),
                         .follows = TRUE,
                         .is_chained =
                             params[PARAM_AT_TURN] || json_is_true(params[PARAM_CHAINED])};
    g_queue_push_tail(&call->ahead, job_start(&(Job){.game = last->game,
                                                     .handle = last->handle,
                                                     .record = last->record,
                                                     .turn = turn,
                                                     .order = order,
                                                     .match = last->match,
                                                     .task = last->task}));
    return TRUE;
}

static gboolean start_json_ahead(Call *call, const json_t *json)
{
    g_auto(Request) request = {0};

    return request_from_json(&request, json, NULL) && start_ahead(call, &request);
}

static gboolean start_line_ahead(Call *call, const char *line, gsize length)
{
    g_autofree char *copy = g_strndup(line, length);
    g_auto(Request) request = {0};

    if (request_from_plain_line(&request, copy, length))
        return start_ahead(call, &request);

    g_autoptr(json_t) json = json_loadb(line, length, 0, NULL);
    return start_json_ahead(call, json);
}

static void start_run(Call *call)
{
    gsize left = line_buffer_size(&call->input);
    const char *line = left > 0 ? call->input.bytes->str + call->input.start : "";

    for (gsize i = call->next + 1; i < json_array_size(call->message); i++)
        if (!start_json_ahead(call, json_array_get(call->message, i)))
            return;
    for (;;) {
        const char *end = memchr(line, '\n', MIN(left, LONGEST_LINE_OF_RUN));

        if (!end || !start_line_ahead(call, line, end - line))
            return;
        left -= end + 1 - line;
        line = end + 1;
    }
}

/* Playing and looking */

/* An order about the claimed match as it stands, in its own replay. */
static Outcome ask_claimed(Call *call, Order order, GError **error)
{
    Match *match = call->match;

    /* Its run was cut short, so it lets the match's other requests go first. */
    if (call->job && call->job->is_done && call->job->answer.is_skipped) {
        call_reset(call);
        return call_defer(call);
    }
    if (call->job)
        return ask_wait_for_match(call, error);

    Game *game = lookup_game_of(call, match, error);
    if (!game)
        return FAILED;
    if (match->handle && match->handle->game != game)
        g_clear_pointer(&match->handle, replay_handle_unref);
    if (!match->handle)
        match->handle = replay_handle_new(game);
    ask_start(call, (Job){.game = game,
                          .handle = match->handle,
                          .record = match->record,
                          .turn = match->record->progress.turn,
                          .order = order,
                          .match = match->name});
    /* A client that does not read gets no runs, whose replies would fill memory. */
    if (game->is_isolated && !outbox_is_full(&call->outbox))
        start_run(call);
    return ask_wait_for_match(call, error);
}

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

static Outcome show_now(Call *call, Order order, GError **error)
{
    Outcome outcome = lookup_claim_match(call, error);

    if (outcome == DONE)
        outcome = ask_claimed(call, order, error);
    return outcome == DONE ? call_return_view(call, call->match->name) : outcome;
}

static Outcome show_earlier(Call *call, Order order, GError **error)
{
    Outcome outcome = DONE;

    if (!call->job)
        outcome = ask_about_turn(call, "show", order, error);
    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    return outcome == DONE ? call_return_view(call, call->job->match) : outcome;
}

static Outcome show(Call *call, Order order, GError **error)
{
    return (call->params[PARAM_TURN] ? show_earlier : show_now)(call, order, error);
}

Outcome method_show(Call *call, GError **error)
{
    return show(call, (Order){.kind = ORDER_SHOW}, error);
}

Outcome method_scene(Call *call, GError **error)
{
    return show(call, (Order){.kind = ORDER_SCENE, .is_whole = call_flag(call, PARAM_WHOLE)},
                error);
}

Outcome method_watch(Call *call, GError **error)
{
    const gboolean is_lasting = call_flag(call, PARAM_LASTING);
    const Outcome outcome = show_now(call, (Order){.kind = ORDER_SHOW}, error);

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
    if (call_integer(call, PARAM_COUNT, 1) > 0)
        record_add_aid(record);
    match_rewind(call->match, record, g_steal_pointer(&call->handle));
    commit_change(call->service->commit, call->match, NULL, answer->fields);
    return call_return_view(call, call->job->match);
}

Outcome method_export(Call *call, GError **error)
{
    const Match *match = lookup_match(call, error);

    if (match)
        export_write(call->result, match->record);
    return match != NULL;
}
