#include "tempmatch.h"

#include "common/failure.h"

enum {
    FIRST_PAUSE_MICROSECONDS = 1000,
    LONGEST_PAUSE_MICROSECONDS = 250000,
};

/* A temporary match is its connection's alone, so all can have one name, which tells the bot and
 * the daemon's log nothing of the seed. */
static const char name[] = "eval";

static const char daemon_went_away[] = "the daemon went away";

void temp_match_clear(TempMatch *match)
{
    g_clear_pointer(&match->params, json_decref);
    g_clear_pointer(&match->moves, json_decref);
    g_clear_pointer(&match->view, json_decref);
    g_clear_pointer(&match->interruption, g_free);
}

/* `new` is awaited by itself: after a failed one, the moves would go to a stored match. */
static gboolean restore(const TempMatch *match, GError **error)
{
    const gsize count = json_array_size(match->moves);
    g_autoptr(json_t) view = client_call(match->client, "new", json_incref(match->params), error);
    gboolean is_well = view != NULL;

    for (gsize i = 0; is_well && i < count; i++) {
        g_autoptr(json_t) params =
            json_pack("{ss sO}", "match", name, "move", json_array_get(match->moves, i));

        is_well = client_send(match->client, "move", params, error);
    }
    for (gsize i = 0; is_well && i < count; i++) {
        json_decref(view);
        view = client_receive(match->client, "move", NULL, error);
        is_well = view != NULL;
    }
    if (is_well && json_equal(view, match->view))
        return TRUE;

    /* Old moves that are refused now are no fault of the bot's. */
    if (is_well || (*error)->code == FAILURE_ILLEGAL_MOVE || (*error)->code == FAILURE_MATCH_OVER) {
        g_clear_error(error);
        failure_set(error, FAILURE_CANNOT_REPLAY,
                    "the daemon was restarted, and its game does not play as before");
    }
    client_disconnect(match->client);
    return FALSE;
}

static json_t *attempt(const TempMatch *match, const char *method, json_t *params, GError **error)
{
    if (match->view && !match->client->channel && !restore(match, error))
        return NULL;
    return client_call(match->client, method, json_incref(params), error);
}

/* A daemon is waited for as long as an answer would be. A fault gets one more try, because a worker
 * that is killed from outside looks like one. */
static json_t *call(TempMatch *match, const char *method, json_t *params, GError **error)
{
    g_autoptr(GError) first = NULL;
    json_t *result = attempt(match, method, params, &first);

    if (result)
        return result;

    const gint64 deadline = deadline_after(match->client->timeout);
    g_autoptr(GError) failure = g_error_copy(first);
    gulong pause = FIRST_PAUSE_MICROSECONDS;
    guint faults = 0;
    while (failure && ((failure->code == FAILURE_NO_DAEMON && milliseconds_until(deadline) > 0) ||
                       (failure->code == FAILURE_PLUGIN_FAULT && faults++ == 0))) {
        g_usleep(pause);
        pause = MIN(2 * pause, LONGEST_PAUSE_MICROSECONDS);
        g_clear_error(&failure);
        result = attempt(match, method, params, &failure);
    }
    if (!match->interruption && (!failure || failure->code != first->code))
        match->interruption =
            g_strdup(first->code == FAILURE_NO_DAEMON ? daemon_went_away : first->message);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return result;
}

gboolean temp_match_begin(TempMatch *match, const json_t *params, gint64 seed, GError **error)
{
    match->moves = json_array();
    match->params = json_deep_copy(params);
    json_object_update_new(match->params, json_pack("{sI ss sb}", "seed", (json_int_t)seed, "name",
                                                    name, "temporary", TRUE));
    match->view = call(match, "new", match->params, error);
    return match->view != NULL;
}

gboolean temp_match_move(TempMatch *match, const char *move, GError **error)
{
    g_autoptr(json_t) params = json_pack("{ss so}", "match", name, "move", json_from_word(move));
    json_t *view = call(match, "move", params, error);

    if (!view)
        return FALSE;
    json_array_append(match->moves, json_object_get(params, "move"));
    json_decref(match->view);
    match->view = view;
    return TRUE;
}

json_t *temp_match_ask(TempMatch *match, const char *method, const json_t *params, GError **error)
{
    g_autoptr(json_t) own = params ? json_deep_copy(params) : json_object();

    json_object_set_new(own, "match", json_string(name));
    return call(match, method, own, error);
}

/* Hanging up removes it too. */
void temp_match_end(TempMatch *match)
{
    g_autoptr(GError) failure = NULL;

    if (!match->view || !match->client->channel)
        return;
    json_decref(client_call(match->client, "rm", json_pack("{s[s]}", "matches", name), &failure));
    if (failure)
        client_disconnect(match->client);
    if (g_error_matches(failure, FAILURE, FAILURE_NO_DAEMON) && !match->interruption)
        match->interruption = g_strdup(daemon_went_away);
}
