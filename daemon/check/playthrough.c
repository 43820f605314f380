#include "playthrough.h"

#include "common/failure.h"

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
