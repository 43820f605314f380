#include "playing.h"

Peer *start(void)
{
    shell_ok("gamectl start");
    return peer_new();
}

json_t *begin(Peer *peer, const char *name, const char *game, json_t *params)
{
    json_decref(peer_exchange(peer, "rm", json_pack("{s[s]}", "matches", name)));
    json_object_set_new(params, "game", json_string(game));
    json_object_set_new(params, "name", json_string(name));
    json_object_set_new(params, "temporary", json_true());

    g_autoptr(json_t) reply = peer_exchange(peer, "new", params);
    g_assert_cmpstr(error_name(reply), ==, "none");
    return json_incref(json_object_get(reply, "result"));
}

void play(Peer *peer, json_t **view, const char *move)
{
    json_t *next = peer_call(peer, "move", "{'match':'%s','move':'%s'}",
                             jsontext_get_string(*view, "match"), move);

    json_decref(*view);
    *view = next;
}

gboolean has_status(const json_t *view, const char *status)
{
    return g_str_equal(jsontext_get_string(view, "status"), status);
}

const char *random_move(GRand *random, const json_t *view)
{
    const json_t *moves = json_object_get(view, "moves");

    return json_string_value(
        json_array_get(moves, g_rand_int_range(random, 0, (int)json_array_size(moves))));
}

double chance_of(const json_t *hint)
{
    return json_number_value(json_object_get(hint, "win_chance"));
}

json_t *ask_hint(Peer *peer, const json_t *view)
{
    json_t *hint = peer_call(peer, "hint", "{'match':'%s'}", jsontext_get_string(view, "match"));

    g_assert_true(json_is_number(json_object_get(hint, "win_chance")));
    g_assert_true(chance_of(hint) >= 0 && chance_of(hint) <= 1);
    return hint;
}

double follow_hints(Peer *peer, json_t **view, int most_moves)
{
    double first = 0;

    for (int moves = 0; has_status(*view, "playing"); moves++) {
        g_autoptr(json_t) hint = ask_hint(peer, *view);

        g_assert_cmpint(moves, <, most_moves);
        first = moves == 0 ? chance_of(hint) : first;
        play(peer, view, jsontext_get_string(hint, "move"));
    }
    return first;
}

json_t *ask_review(Peer *peer, const json_t *view)
{
    return peer_call(peer, "review", "{'match':'%s'}", jsontext_get_string(view, "match"));
}

double number_in(const json_t *object, const char *key)
{
    g_assert_true(json_is_number(json_object_get(object, key)));
    return json_number_value(json_object_get(object, key));
}
