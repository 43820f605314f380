#include "referee.h"

#include "cli/fields.h"
#include "cli/invocation.h"
#include "common/failure.h"
#include "common/protocol.h"

#include <string.h>

/* A temporary match is its connection's alone, so all can have one name, which tells the bot
 * nothing of the seed. */
static const char match_name[] = "eval";

typedef struct {
    const Terms *terms;
    Client *client;
    Bot *bot;
    json_t *view;
    GChecksum *course;
    Forfeit forfeit;
    char *refusal;
} Bout;

void outcome_free(Outcome *outcome)
{
    json_decref(outcome->line);
    g_free(outcome->refusal);
    g_free(outcome->course);
    g_free(outcome);
}

static gboolean play_move(Bout *bout, const char *move, GError **error)
{
    json_t *view =
        client_call(bout->client, "move",
                    json_pack("{ss so}", "match", match_name, "move", json_from_word(move)), error);

    if (!view)
        return FALSE;
    json_decref(bout->view);
    bout->view = view;
    return TRUE;
}

static gboolean play_turn(Bout *bout, GError **error)
{
    const Terms *terms = bout->terms;
    g_autoptr(GString) line = g_string_new(NULL);
    g_autoptr(GError) refusal = NULL;
    const char *answer = NULL;

    jsontext_value(line, bout->view);
    g_checksum_update(bout->course, (const guchar *)line->str, (gssize)line->len);
    if (terms->bot_format &&
        !template_fill(g_string_truncate(line, 0), terms->bot_format, bout->view, error))
        return FALSE;
    if (jsontext_get_integer(bout->view, "turn") >= terms->max_turns) {
        bout->forfeit = FORFEIT_MAX_TURNS;
        return TRUE;
    }
    if (bout->bot->pid == 0 && !bot_start(bout->bot, terms->command, error))
        return FALSE;

    bout->forfeit = bot_ask(bout->bot, g_string_append_c(line, '\n'), terms->move_timeout, &answer);
    if (bout->forfeit != FORFEIT_NONE || play_move(bout, answer, &refusal))
        return TRUE;
    bout->refusal = failure_message(refusal);
    if (refusal->code == FAILURE_LIMIT && strlen(answer) <= MOVE_LIMIT)
        bout->forfeit = FORFEIT_MAX_TURNS;
    else if (refusal->code == FAILURE_LIMIT || refusal->code == FAILURE_ILLEGAL_MOVE)
        bout->forfeit = FORFEIT_ILLEGAL_MOVE;
    else
        g_propagate_error(error, g_steal_pointer(&refusal));
    return bout->forfeit != FORFEIT_NONE;
}

static gboolean play_out(Bout *bout, GError **error)
{
    while (view_is_playing(bout->view)) {
        if (!play_turn(bout, error))
            return FALSE;
        if (bout->forfeit != FORFEIT_NONE) {
            bot_stop(bout->bot, 0);
            return play_move(bout, "exit", error);
        }
    }
    return TRUE;
}

/* If the solver finds nothing in its time, that counts as a loss, not proven. */
static json_t *ask_solver(const Terms *terms, Client *client, GError **error)
{
    g_autoptr(GError) failure = NULL;
    json_t *params = json_deep_copy(terms->solve_params);

    json_object_set_new(params, "match", json_string(match_name));
    g_autoptr(json_t) solution = client_call(client, "solve", params, &failure);
    if (!solution && failure->code != FAILURE_LIMIT) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return json_pack("{sf sf sb}", "best_win_probability",
                     json_number_value(json_object_get(solution, "win_probability")), "best_score",
                     json_number_value(json_object_get(solution, "expected_score")), "best_proven",
                     json_is_true(json_object_get(solution, "proven")));
}

static gboolean save_export(const Terms *terms, Client *client, gint64 seed, GError **error)
{
    g_autoptr(json_t) document =
        client_call(client, "export", json_pack("{ss}", "match", match_name), error);
    g_autofree char *path = g_strdup_printf("%s/%" G_GINT64_FORMAT ".json", terms->save_dir, seed);
    g_autoptr(GString) text = g_string_new(NULL);

    if (!document)
        return FALSE;
    jsontext_line(text, document);
    return g_file_set_contents_full(
        path, text->str, (gssize)text->len,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error);
}

static Outcome *conclude(Bout *bout, gint64 seed, GError **error)
{
    const Terms *terms = bout->terms;
    g_autoptr(json_t) best =
        terms->solve_params ? ask_solver(terms, bout->client, error) : json_object();

    if (!best || !play_out(bout, error) ||
        (terms->save_dir && !save_export(terms, bout->client, seed, error)))
        return NULL;

    g_autoptr(json_t) removed =
        client_call(bout->client, "rm", json_pack("{s[s]}", "matches", match_name), error);
    if (!removed)
        return NULL;

    Outcome *outcome = g_new(Outcome, 1);
    outcome->forfeit = bout->forfeit;
    outcome->refusal = g_steal_pointer(&bout->refusal);
    outcome->course = g_strdup_printf("%s %d %s", g_checksum_get_string(bout->course),
                                      bout->forfeit, jsontext_get_string(bout->view, "text"));
    outcome->line = json_pack(
        "{sI sO sO sO ss?}", "seed", (json_int_t)seed, "status",
        json_object_get(bout->view, "status"), "score", json_object_get(bout->view, "score"),
        "turn", json_object_get(bout->view, "turn"), "forfeit", forfeit_name(bout->forfeit));
    json_object_update(outcome->line, best);
    return outcome;
}

Outcome *referee_match(const Terms *terms, Client *client, Bot *bot, gint64 seed, GError **error)
{
    g_autoptr(GChecksum) course = g_checksum_new(G_CHECKSUM_MD5);
    Bout bout = {.terms = terms, .client = client, .bot = bot, .course = course};
    json_t *params = json_deep_copy(terms->match_params);

    json_object_set_new(params, "seed", json_integer(seed));
    json_object_set_new(params, "name", json_string(match_name));
    json_object_set_new(params, "temporary", json_true());
    bout.view = client_call(client, "new", params, error);

    Outcome *outcome = bout.view ? conclude(&bout, seed, error) : NULL;
    json_decref(bout.view);
    g_free(bout.refusal);
    return outcome;
}
