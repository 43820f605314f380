#include "referee.h"

#include "tempmatch.h"

#include "cli/fields.h"
#include "common/failure.h"
#include "common/protocol.h"
#include "streams/messages.h"

#include <string.h>

/* A match in progress. */
typedef struct {
    const Setup *setup;
    Bot *bot;
    gint64 seed;
    TempMatch match;
    GRand *dice; /* for :random */
    GChecksum *course;
    Forfeit forfeit;
    json_t *outcome;
} Referee;

static void referee_clear(Referee *referee)
{
    temp_match_clear(&referee->match);
    g_clear_pointer(&referee->dice, g_rand_free);
    g_checksum_free(referee->course);
    json_decref(referee->outcome);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Referee, referee_clear)

static void note_refusal(Referee *referee, const char *move, const char *reason)
{
    g_autofree char *refused = g_strndup(move, MOVE_LIMIT);
    g_autofree char *cause = g_strdup_printf("its move '%s' was refused: %s", refused, reason);

    referee->forfeit = FORFEIT_ILLEGAL_MOVE;
    outcome_set_text(referee->outcome, "refused", refused);
    outcome_set_text(referee->outcome, "reason", reason);
    outcome_set_text(referee->outcome, "cause", cause);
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
    g_autofree char *refusal = message_describe(failure);
    outcome_set_text(referee->outcome, "refusal", refusal);
    if (failure->code == FAILURE_LIMIT && strlen(move) <= MOVE_LIMIT)
        referee->forfeit = FORFEIT_MAX_TURNS;
    else
        note_refusal(referee, move, reason ? reason : refusal);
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
    const char *format = referee->setup->bot_format;

    return !format || template_fill(g_string_truncate(line, 0), format, referee->match.view, error);
}

static gboolean play_answer(Referee *referee, GString *line, GError **error)
{
    const char *answer = NULL;

    if (!apply_bot_format(referee, line, error) ||
        (!bot_is_running(referee->bot) && !bot_start(referee->bot, error)))
        return FALSE;
    referee->forfeit = bot_ask(referee->bot, referee->seed, line, &answer);
    if (referee->forfeit == FORFEIT_ILLEGAL_MOVE)
        note_refusal(referee, answer, "the line is far too long, or has a NUL byte");
    return referee->forfeit != FORFEIT_NONE || play_move(referee, answer, error);
}

static gboolean play_turn(Referee *referee, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);

    jsontext_value(line, referee->match.view);
    g_checksum_update(referee->course, (const guchar *)line->str, (gssize)line->len);
    if (jsontext_get_integer(referee->match.view, "turn") >= referee->setup->max_turns) {
        referee->forfeit = FORFEIT_MAX_TURNS;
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
        if (referee->forfeit != FORFEIT_NONE ? !temp_match_move(&referee->match, "exit", error)
                                             : !play_turn(referee, error))
            return FALSE;
    }
    return !referee->setup->sends_end || !bot_is_running(referee->bot) || send_end(referee, error);
}

/* If the solver finds nothing in its time, that counts as a loss, not proven. */
static gboolean ask_solver(Referee *referee, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(json_t) params = json_pack("{sf}", "time", referee->setup->solve_time);
    g_autoptr(json_t) solution = temp_match_ask(&referee->match, "solve", params, &failure);

    if (!solution && failure->code != FAILURE_LIMIT) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    json_t *best =
        json_pack("{sf sf sb}", "best_win_probability",
                  json_number_value(json_object_get(solution, "win_probability")), "best_score",
                  json_number_value(json_object_get(solution, "expected_score")), "best_proven",
                  json_is_true(json_object_get(solution, "proven")));
    json_object_update_new(referee->outcome, best);
    return TRUE;
}

/* A fault of the game ends the match, but neither the run nor the bot. */
static gboolean play(Referee *referee, GError **error)
{
    const Setup *setup = referee->setup;
    g_autoptr(GError) failure = NULL;

    if (temp_match_begin(&referee->match, setup->match_params, referee->seed, &failure) &&
        (referee->bot->player == setup->solver ? ask_solver : play_out)(referee, &failure))
        return TRUE;
    if (!g_error_matches(failure, FAILURE, FAILURE_PLUGIN_FAULT)) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }

    g_autofree char *fault = failure_message(failure);
    outcome_set_text(referee->outcome, "fault", fault);
    return TRUE;
}

static void note_forfeit(const Referee *referee)
{
    outcome_set_text(referee->outcome, "forfeit", forfeit_name(referee->forfeit));
    if (referee->forfeit == FORFEIT_MAX_TURNS)
        outcome_set_text(
            referee->outcome, "cause",
            "it used up its turns without ending the match; it may be going in circles");
    bot_dismiss(referee->bot, referee->forfeit, referee->outcome);
}

static void note_end(const Referee *referee)
{
    static const char *const fields[] = {"status", "score", "turn"};
    const char *last_text = jsontext_get_string(referee->match.view, "text");
    const guchar forfeit = referee->forfeit;
    g_autofree char *extra_line = g_steal_pointer(&referee->bot->warning);

    for (gsize i = 0; i < G_N_ELEMENTS(fields); i++)
        json_object_set(referee->outcome, fields[i],
                        json_object_get(referee->match.view, fields[i]));
    g_checksum_update(referee->course, &forfeit, 1);
    g_checksum_update(referee->course, (const guchar *)(last_text ? last_text : ""), -1);
    outcome_set_text(referee->outcome, "course", g_checksum_get_string(referee->course));
    outcome_set_text(referee->outcome, "extra_line", extra_line);
    outcome_set_text(referee->outcome, "interruption", referee->match.interruption);
    if (referee->bot->relay.has_complained)
        json_object_set_new(referee->outcome, "complained", json_true());
    referee->bot->relay.has_complained = FALSE;
}

static void forfeit_unasked(Referee *referee, Forfeit forfeit, const char *cause)
{
    referee->forfeit = forfeit;
    outcome_set_text(referee->outcome, "cause", cause);
    json_object_update_new(referee->outcome, json_pack("{sb sb}", "unanswered", 1, "unread", 1));
}

json_t *referee_match(Bot *bot, Client *client, const Assignment *match, GError **error)
{
    g_auto(Referee) referee = {
        .setup = bot->setup,
        .bot = bot,
        .seed = match->seed,
        .match = {.client = client},
        .course = g_checksum_new(G_CHECKSUM_MD5),
        .outcome = json_pack("{sI}", "seed", (json_int_t)match->seed),
    };

    if (match->player->flaw)
        forfeit_unasked(&referee, FORFEIT_BOT_EXITED, match->player->flaw);
    else if (match->is_mute)
        forfeit_unasked(
            &referee, FORFEIT_TIMEOUT,
            "it was not asked, since it had timed out three times without ever answering");
    if (!play(&referee, error))
        return NULL;
    if (referee.forfeit != FORFEIT_NONE)
        note_forfeit(&referee);
    if (bot->player->save_dir && referee.match.view &&
        json_object_set_new(referee.outcome, "export",
                            temp_match_ask(&referee.match, "export", NULL, error)) != 0)
        return NULL;
    temp_match_end(&referee.match);
    note_end(&referee);
    return g_steal_pointer(&referee.outcome);
}
