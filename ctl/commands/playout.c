#include "playout.h"

#include "cli/fields.h"

/* Enough for any default match. They bound the wait on a large map. */
#define PLAYOUT_SECONDS 2.0
#define SOLVE_SECONDS 0.25

/* The moves that the player is sure of, which may be only the next. */
static json_t *ask_player(Client *client, const json_t *match, Playout playout, gboolean *is_proven,
                          GError **error)
{
    if (playout == PLAYOUT_FAIR) {
        g_autoptr(json_t) hint =
            client_call(client, "hint", json_pack("{sO}", "match", match), error);

        return hint ? json_pack("[O]", json_object_get(hint, "move")) : NULL;
    }

    g_autoptr(json_t) solution = client_call(
        client, "solve", json_pack("{sO sf}", "match", match, "time", SOLVE_SECONDS), error);
    *is_proven &= json_is_true(json_object_get(solution, "proven"));
    return json_incref(json_object_get(solution, "moves"));
}

/* Returns NULL with no error if time runs out. */
static json_t *play_to_end(Client *client, json_t *start, Playout playout, GError **error)
{
    const gint64 deadline = deadline_after(PLAYOUT_SECONDS);
    const json_t *match = json_object_get(start, "match");
    g_autoptr(json_t) view = json_incref(start);
    g_autoptr(json_t) moves = json_array();
    gboolean is_proven = TRUE;

    for (gsize turn = 0; view_is_playing(view) && milliseconds_until(deadline) > 0; turn++) {
        if (turn == json_array_size(moves)) {
            g_autoptr(json_t) more = ask_player(client, match, playout, &is_proven, error);

            if (json_array_extend(moves, more) != 0)
                return NULL;
        }
        json_decref(view);
        view = client_call(client, "move",
                           json_pack("{sO sO sb}", "match", match, "move",
                                     json_array_get(moves, turn), "quiet", TRUE),
                           error);
    }
    if (!view || view_is_playing(view))
        return NULL;
    return json_pack("{sO sO sO so*}", "status", json_object_get(view, "status"), "score",
                     json_object_get(view, "score"), "moves", moves, "proven",
                     playout == PLAYOUT_SOLVER ? json_boolean(is_proven) : NULL);
}

static json_t *fork_at_start(Client *client, const json_t *match, GError **error)
{
    return client_call(client, "fork",
                       json_pack("{sO si sb}", "match", match, "turn", 0, "temporary", TRUE),
                       error);
}

json_t *playout_run(Client *client, const json_t *match, Playout playout, json_t **whole,
                    GError **error)
{
    g_autoptr(json_t) start = fork_at_start(client, match, error);
    json_t *result = start ? play_to_end(client, start, playout, error) : NULL;

    if (result && whole)
        *whole = client_call(
            client, "scene",
            json_pack("{sO sb}", "match", json_object_get(start, "match"), "whole", TRUE), error);
    if (!client->channel) {
        json_decref(result);
        return NULL;
    }
    g_clear_error(error);
    if (start)
        playout_discard(client, json_object_get(start, "match"));
    return result ? result : json_null();
}

json_t *playout_solve_start(Client *client, const json_t *match)
{
    g_autoptr(json_t) start = fork_at_start(client, match, NULL);
    const json_t *copy = json_object_get(start, "match");

    if (!copy)
        return NULL;

    json_t *solution = client_call(
        client, "solve", json_pack("{sO sf}", "match", copy, "time", SOLVE_SECONDS), NULL);
    playout_discard(client, copy);
    return solution;
}

/* On a new connection the name could be a stored match's. */
void playout_discard(Client *client, const json_t *match)
{
    if (client->channel)
        json_decref(client_call(client, "rm", json_pack("{s[O]}", "matches", match), NULL));
}
