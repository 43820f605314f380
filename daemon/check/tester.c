#include "tester.h"

#include "common/failure.h"

void tester_clear(Tester *tester)
{
    g_clear_pointer(&tester->game, game_unref);
    json_decref(tester->options);
    json_decref(tester->match_options);
    g_free(tester->shown_map);
    g_string_free(tester->moves, TRUE);
}

void tester_note_match(Tester *tester, const char *shown_map)
{
    g_free(tester->shown_map);
    tester->shown_map = g_strdup(shown_map);
    g_string_truncate(tester->moves, 0);
}

void tester_note_move(Tester *tester, const char *move)
{
    g_string_append(tester->moves, tester->moves->len > 0 ? ", " : "");
    g_string_append(tester->moves, move);
    tester->moves_left--;
}

static Job *run(const Job *request, GError **error)
{
    g_autoptr(Job) job = job_run_now(request);
    const Answer *answer = &job->answer;

    if (answer->death)
        failure_set(error, FAILURE_PLUGIN_FAULT, "it %s", answer->death);
    else if (answer->error)
        g_propagate_error(error, g_error_copy(answer->error));
    return answer->error ? NULL : g_steal_pointer(&job);
}

static json_t *read_answer(const Job *job, GError **error)
{
    json_t *value = answer_parse(&job->answer);

    if (!value)
        failure_set(error, FAILURE_PLUGIN_FAULT, "its answer is not JSON");
    return value;
}

static json_t *run_for_json(const Job *request, GError **error)
{
    g_autoptr(Job) job = run(request, error);

    return job ? read_answer(job, error) : NULL;
}

json_t *tester_ask(const Tester *tester, Record *record, OrderKind kind, GError **error)
{
    return run_for_json(&(Job){.game = tester->game, .record = record, .order.kind = kind}, error);
}

Play *play_begin(const Tester *tester, guint64 seed, const char *map, gboolean is_random,
                 GError **error)
{
    g_autoptr(Record) asked = record_new(tester->game->name, 0, seed,
                                         is_random ? tester->options : tester->match_options, map);
    g_autoptr(ReplayHandle) handle = replay_handle_new(tester->game);
    g_autoptr(Job) job = run(&(Job){.game = tester->game,
                                    .handle = handle,
                                    .record = asked,
                                    .order = {.kind = ORDER_BEGIN, .is_random = is_random}},
                             error);

    if (!job)
        return NULL;

    Play *play = g_new(Play, 1);
    *play = (Play){record_ref(job->answer.record), g_steal_pointer(&handle)};
    answer_note_outcome(&job->answer, play->record);
    return play;
}

Play *play_again(const Tester *tester, const Record *record, guint64 seed, GError **error)
{
    return play_begin(tester, seed, record->map, FALSE, error);
}

void play_free(Play *play)
{
    replay_handle_unref(play->handle);
    record_unref(play->record);
    g_free(play);
}

gboolean play_is_over(const Play *play)
{
    return play->record->progress.status != STATUS_PLAYING;
}

static Job request_for(const Play *play, Order order)
{
    return (Job){.game = play->handle->game,
                 .handle = play->handle,
                 .record = play->record,
                 .turn = play->record->progress.turn,
                 .order = order};
}

/* Even advice uses the match's own replay, so that a callback that changes the state is caught. */
json_t *play_ask(const Play *play, Order order, GError **error)
{
    const Job request = request_for(play, order);

    return run_for_json(&request, error);
}

char *play_move(Play *play, const char *move, json_t **view, GError **error)
{
    const Job request = request_for(
        play, (Order){.kind = ORDER_MOVE, .text = move, .detail = view ? VIEW_BOTH : VIEW_BRIEF});
    g_autoptr(Job) job = run(&request, error);

    if (!job || (view && !(*view = read_answer(job, error))))
        return NULL;
    record_add_move(play->record, job->answer.move);
    answer_note_outcome(&job->answer, play->record);
    return g_strdup(job->answer.move);
}

/* Playthroughs */

enum {
    LONGEST_PLAY = 150,
    SHORT_PLAY = 4, /* once the budget is spent; every seed is still begun */
};

void playthrough_clear(Playthrough *playthrough)
{
    g_clear_pointer(&playthrough->record, record_unref);
    g_clear_pointer(&playthrough->moves, g_ptr_array_unref);
    json_decref(playthrough->views);
}

gboolean tester_generates(const Tester *tester)
{
    return game_has(tester->game, "generates") && !tester->map;
}

Play *playthrough_begin(Tester *tester, GError **error)
{
    const gboolean is_random = tester_generates(tester) && tester->seed % 2 == 1;
    const char *own = game_has(tester->game, "takes_map") ? "built-in" : "none";
    const char *fixed = tester->map ? "the given one" : own;

    tester_note_match(tester, is_random ? "generated" : fixed);
    return play_begin(tester, tester->seed, tester->map, is_random, error);
}

json_t *playthrough_look(const Play *play, GError **error)
{
    return play_ask(play, (Order){.kind = ORDER_SHOW, .detail = VIEW_BOTH}, error);
}

gboolean playthrough_expect_view(const Play *play, const json_t *expected, const char *fault,
                                 GError **error)
{
    g_autoptr(json_t) view = playthrough_look(play, error);

    return view && (json_equal(view, expected) || fail(error, FAILURE_PLUGIN_FAULT, "%s", fault));
}

gboolean view_lists(const json_t *view, const char *move)
{
    const json_t *moves = json_object_get(view, "moves");

    for (gsize i = 0; i < json_array_size(moves); i++)
        if (g_strcmp0(json_string_value(json_array_get(moves, i)), move) == 0)
            return TRUE;
    return FALSE;
}

const char *playthrough_pick_move(Tester *tester, const json_t *view, GError **error)
{
    const json_t *moves = json_object_get(view, "moves");
    const gsize count = json_array_size(moves);

    if (count == 0 || view_lists(view, "exit")) {
        failure_set(error, FAILURE_PLUGIN_FAULT, "it lists %s",
                    count > 0 ? "`exit`, which is the host's" : "no moves, yet the match goes on");
        return NULL;
    }
    return json_string_value(json_array_get(moves, dice_roll(&tester->dice, count - 1)));
}

static gboolean move_and_look(Tester *tester, Play *play, const char *move, json_t **view,
                              GError **error)
{
    tester_note_move(tester, move);

    g_autofree char *spelled = play_move(play, move, view, error);
    if (!spelled && (*error)->code != FAILURE_PLUGIN_FAULT)
        g_prefix_error(error, "it offered the move '%s' and then refused it: ", move);
    if (spelled && !g_str_equal(spelled, move))
        return fail(error, FAILURE_PLUGIN_FAULT, "it offered the move '%s' but spelled it '%s'",
                    move, spelled);
    return spelled != NULL;
}

gboolean playthrough_move(Tester *tester, Play *play, const char *move, GError **error)
{
    return move_and_look(tester, play, move, NULL, error);
}

gboolean playthrough_finish(Tester *tester, Play *play, Playthrough *playthrough, GError **error)
{
    const guint longest = tester->moves_left > 0 ? LONGEST_PLAY : SHORT_PLAY;
    g_autoptr(json_t) view = playthrough_look(play, error);

    playthrough->record = record_ref(play->record);
    playthrough->moves = g_ptr_array_new_with_free_func(g_free);
    playthrough->views = json_array();
    while (view) {
        const json_t *seen = view;

        json_array_append_new(playthrough->views, g_steal_pointer(&view));
        if (play_is_over(play) || playthrough->moves->len == longest)
            return TRUE;

        const char *move = playthrough_pick_move(tester, seen, error);
        if (!move || !move_and_look(tester, play, move, &view, error))
            return FALSE;
        g_ptr_array_add(playthrough->moves, g_strdup(move));
    }
    return FALSE;
}

gboolean playthrough_at_random(Tester *tester, Playthrough *playthrough, GError **error)
{
    g_autoptr(Play) play = playthrough_begin(tester, error);

    return play && playthrough_finish(tester, play, playthrough, error);
}

gboolean playthrough_repeat(Tester *tester, const Playthrough *playthrough, Meddle meddle,
                            gpointer data, const char *fault, GError **error)
{
    g_string_truncate(tester->moves, 0);

    g_autoptr(Play) play = play_again(tester, playthrough->record, tester->seed, error);
    for (guint turn = 0; play; turn++) {
        if (meddle && !meddle(tester, play, data, error))
            return FALSE;
        if (!playthrough_expect_view(play, json_array_get(playthrough->views, turn), fault, error))
            return FALSE;
        if (turn == playthrough->moves->len)
            return TRUE;
        if (!playthrough_move(tester, play, playthrough->moves->pdata[turn], error))
            return FALSE;
    }
    return FALSE;
}
