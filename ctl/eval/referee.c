#include "referee.h"

#include "tempmatch.h"

#include "cli/fields.h"
#include "common/failure.h"
#include "common/protocol.h"
#include "streams/messages.h"

#include <string.h>

/* A match in progress. */
typedef struct {
    const Terms *terms;
    Bot *bot;
    gint64 seed;
    TempMatch match;
    GRand *dice; /* for :random */
    GChecksum *course;
    char *refused; /* the bot's move */
    char *reason;
    Outcome *outcome;
} Referee;

static void referee_clear(Referee *referee)
{
    temp_match_clear(&referee->match);
    g_clear_pointer(&referee->dice, g_rand_free);
    g_checksum_free(referee->course);
    g_free(referee->refused);
    g_free(referee->reason);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Referee, referee_clear)

void outcome_clear(Outcome *outcome)
{
    json_decref(outcome->row);
    json_decref(outcome->export);
    g_free(outcome->course);
    g_free(outcome->refusal);
    g_free(outcome->start_failure);
    g_free(outcome->extra_line);
    g_free(outcome->interruption);
    g_free(outcome->fault);
}

gboolean outcome_is_win(const Outcome *outcome)
{
    return g_strcmp0(jsontext_get_string(outcome->row, "status"), "won") == 0;
}

static void note_refusal(Referee *referee, const char *move, const char *reason)
{
    referee->outcome->forfeit = FORFEIT_ILLEGAL_MOVE;
    referee->refused = g_strndup(move, MOVE_LIMIT);
    referee->reason = g_strdup(reason);
}

static gboolean play_move(Referee *referee, const char *move, GError **error)
{
    g_autoptr(GError) failure = NULL;

    if (temp_match_move(&referee->match, move, &failure))
        return TRUE;
    if (failure->code != FAILURE_LIMIT && failure->code != FAILURE_ILLEGAL_MOVE) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }

    const char *reason = failure_reason(failure);
    referee->outcome->refusal = message_describe(failure);
    if (failure->code == FAILURE_LIMIT && strlen(move) <= MOVE_LIMIT)
        referee->outcome->forfeit = FORFEIT_MAX_TURNS;
    else
        note_refusal(referee, move, reason ? reason : referee->outcome->refusal);
    return TRUE;
}

static gboolean play_hint(Referee *referee, GError **error)
{
    g_autoptr(json_t) hint = temp_match_ask(&referee->match, "hint", NULL, error);
    const char *move = jsontext_get_string(hint, "move");

    return hint && play_move(referee, move ? move : "", error);
}

/* The dice begin with the match, so no other match or job has a say in them. They are of another
 * kind than the game's, and so foretell none of those. */
static gboolean play_at_random(Referee *referee, GError **error)
{
    const json_t *moves = json_object_get(referee->match.view, "moves");
    const guint32 halves[] = {(guint32)referee->seed, (guint32)(referee->seed >> 32)};

    if (json_array_size(moves) == 0)
        return fail(error, FAILURE_PLUGIN_FAULT,
                    "the match is not over, but the game lists no moves");
    if (!referee->dice)
        referee->dice = g_rand_new_with_seed_array(halves, G_N_ELEMENTS(halves));

    const gint32 choice = g_rand_int_range(referee->dice, 0, (gint32)json_array_size(moves));
    return play_move(referee, json_string_value(json_array_get(moves, choice)), error);
}

/* Turns the view's JSON into the line that the bot reads. */
static gboolean apply_bot_format(const Referee *referee, GString *line, GError **error)
{
    const char *format = referee->terms->bot_format;

    return !format || template_fill(g_string_truncate(line, 0), format, referee->match.view, error);
}

static gboolean play_answer(Referee *referee, GString *line, GError **error)
{
    const char *answer = NULL;

    if (!apply_bot_format(referee, line, error) ||
        (!bot_is_running(referee->bot) && !bot_start(referee->bot, error)))
        return FALSE;
    referee->outcome->forfeit = bot_ask(referee->bot, referee->seed, line, &answer);
    if (referee->outcome->forfeit == FORFEIT_ILLEGAL_MOVE)
        note_refusal(referee, answer, "the line is far too long, or has a NUL byte");
    return referee->outcome->forfeit != FORFEIT_NONE || play_move(referee, answer, error);
}

static gboolean play_turn(Referee *referee, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);

    jsontext_value(line, referee->match.view);
    g_checksum_update(referee->course, (const guchar *)line->str, (gssize)line->len);
    if (jsontext_get_integer(referee->match.view, "turn") >= referee->terms->max_turns) {
        referee->outcome->forfeit = FORFEIT_MAX_TURNS;
        return TRUE;
    }
    switch (referee->bot->player->kind) {
    case PLAYER_HINT:
        return play_hint(referee, error);
    case PLAYER_RANDOM:
        return play_at_random(referee, error);
    default:
        return play_answer(referee, line, error);
    }
}

static gboolean send_end(Referee *referee, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);

    jsontext_value(line, referee->match.view);
    if (!apply_bot_format(referee, line, error))
        return FALSE;
    bot_tell(referee->bot, line);
    return TRUE;
}

static gboolean play_out(Referee *referee, GError **error)
{
    while (view_is_playing(referee->match.view)) {
        if (referee->outcome->forfeit != FORFEIT_NONE
                ? !temp_match_move(&referee->match, "exit", error)
                : !play_turn(referee, error))
            return FALSE;
    }
    return !referee->terms->sends_end || !bot_is_running(referee->bot) || send_end(referee, error);
}

/* If the solver finds nothing in its time, that counts as a loss, not proven. */
static gboolean ask_solver(Referee *referee, json_t **best, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) solution =
        temp_match_ask(&referee->match, "solve", referee->terms->solve_params, &failure);

    if (!solution && failure->code != FAILURE_LIMIT) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    *best = json_pack("{sf sf sb}", "best_win_probability",
                      json_number_value(json_object_get(solution, "win_probability")), "best_score",
                      json_number_value(json_object_get(solution, "expected_score")), "best_proven",
                      json_is_true(json_object_get(solution, "proven")));
    return TRUE;
}

/* A fault of the game ends the match, but neither the run nor the bot. */
static gboolean play(Referee *referee, json_t **best, GError **error)
{
    const Terms *terms = referee->terms;
    g_autoptr(GError) failure = NULL;

    if (temp_match_begin(&referee->match, terms->match_params, referee->seed, &failure) &&
        (!terms->solve_params || *best || ask_solver(referee, best, &failure)) &&
        play_out(referee, &failure))
        return TRUE;
    if (!g_error_matches(failure, FAILURE, FAILURE_PLUGIN_FAULT)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    referee->outcome->fault = failure_message(failure);
    return TRUE;
}

static json_t *text_or_null(const char *text)
{
    return text ? json_from_word(text) : json_null();
}

static json_t *make_row(const Referee *referee, const json_t *best)
{
    const json_t *view = referee->match.view;
    json_t *row =
        json_pack("{so sI sO? sO? sO? ss?}", "bot", json_from_word(referee->bot->player->name),
                  "seed", (json_int_t)referee->seed, "status", json_object_get(view, "status"),
                  "score", json_object_get(view, "score"), "turn", json_object_get(view, "turn"),
                  "forfeit", forfeit_name(referee->outcome->forfeit));

    if (referee->terms->solve_params)
        json_object_update_new(row, best ? json_deep_copy(best)
                                         : json_pack("{sn sn sn}", "best_win_probability",
                                                     "best_score", "best_proven"));
    json_object_set_new(row, "refused", text_or_null(referee->refused));
    json_object_set_new(row, "reason", text_or_null(referee->reason));
    json_object_set_new(row, "fault", text_or_null(referee->outcome->fault));
    return row;
}

gboolean referee_match(Bot *bot, Client *client, gint64 seed, json_t **best, Outcome *outcome,
                       GError **error)
{
    g_auto(Referee) referee = {
        .terms = bot->terms,
        .bot = bot,
        .seed = seed,
        .match = {.client = client},
        .course = g_checksum_new(G_CHECKSUM_MD5),
        .outcome = outcome,
    };

    if (!play(&referee, best, error))
        return FALSE;
    if (outcome->forfeit != FORFEIT_NONE)
        outcome->start_failure = bot_stop(bot, outcome->forfeit, referee.refused);
    if (bot->terms->save_dir && referee.match.view) {
        outcome->export = temp_match_ask(&referee.match, "export", NULL, error);
        if (!outcome->export)
            return FALSE;
    }
    temp_match_end(&referee.match);

    const char *last_text = jsontext_get_string(referee.match.view, "text");
    outcome->row = make_row(&referee, *best);
    outcome->course = g_strdup_printf("%s %d %s", g_checksum_get_string(referee.course),
                                      outcome->forfeit, last_text ? last_text : "");
    outcome->extra_line = g_steal_pointer(&bot->warning);
    outcome->interruption = g_steal_pointer(&referee.match.interruption);
    return TRUE;
}
