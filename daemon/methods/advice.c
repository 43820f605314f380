/* Asking a game how to play: its solver, its fair player, and a review of what was played. */
#include "call.h"
#include "methods.h"

enum {
    TURNS_PER_PAGE = 200,
};

/* `flag` is the one in the game's rules that says that it can; `lack` is what it has not. */
static Outcome start_advice(Call *call, Order order, const char *flag, const char *lack,
                            GError **error)
{
    Match *match = lookup_match(call, error);

    if (!match)
        return FAILED;

    Game *game = lookup_game_of(call, match, error);
    if (!game)
        return FAILED;
    if (!game_has(game, flag))
        return fail(error, FAILURE_UNSUPPORTED, "%s has no %s", game->name, lack);
    if (!progress_check_playing(&match->record->progress, error))
        return FAILED;
    ask_aside(call, match, game, NULL, match->record->progress.turn, order);
    return DONE;
}

static Outcome advise(Call *call, Order order, const char *flag, const char *lack, GError **error)
{
    Outcome outcome = call->job ? DONE : start_advice(call, order, flag, lack, error);

    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    if (outcome != DONE)
        return outcome;

    /* The reply waits for the commit of the aid. The match may have been removed meanwhile. */
    Match *match = lookup_named(call, call->job->match, NULL);
    if (match) {
        record_add_aid(match->record);
        commit_touch(call->service->commit, match);
    }
    return call_return_answer(call, NULL);
}

Outcome method_solve(Call *call, GError **error)
{
    const json_t *time = call->params[PARAM_TIME];
    const Order order = {.kind = ORDER_SOLVE,
                         .seconds = time ? json_number_value(time) : DEFAULT_SOLVE_SECONDS};

    return advise(call, order, "solves", "solver", error);
}

Outcome method_hint(Call *call, GError **error)
{
    return advise(call, (Order){.kind = ORDER_HINT}, "hints", "fair player to give a hint", error);
}

static void release_json(gpointer value)
{
    json_decref(value);
}

/* Keeps what the reply says of the match as it is now, since it may be played on meanwhile. */
static Outcome start_review(Call *call, GError **error)
{
    Match *match = lookup_match(call, error);

    if (!match)
        return FAILED;

    Game *game = lookup_game_of(call, match, error);
    if (!game)
        return FAILED;

    const Progress *progress = &match->record->progress;
    const gint64 first = call_integer(call, PARAM_TURN, 0);
    if (first > progress->turn)
        return fail(error, FAILURE_NO_SUCH_TURN,
                    "cannot review from turn %" G_GINT64_FORMAT ": the match is at turn %u", first,
                    progress->turn);

    const guint last = MIN(first + TURNS_PER_PAGE, progress->turn);
    const gboolean is_over = progress->status != STATUS_PLAYING;
    call_keep(call,
              json_pack("{ss ss ss sI sO? so? so?}", "match", match->name, "game", game->name,
                        "status", status_names[progress->status], "score",
                        (json_int_t)progress->score, "score_unit",
                        json_object_get(game->rules, "score_unit"), "seed",
                        is_over ? json_integer((json_int_t)match->record->seed) : NULL, "next",
                        last < progress->turn ? json_integer(last) : NULL),
              release_json);
    ask_aside(call, match, game, NULL, last, (Order){.kind = ORDER_REVIEW, .first_turn = first});
    return DONE;
}

Outcome method_review(Call *call, GError **error)
{
    Outcome outcome = call->job ? DONE : start_review(call, error);

    if (outcome == DONE)
        outcome = ask_wait_for_match(call, error);
    if (outcome != DONE)
        return outcome;
    return call_return_answer(call, json_incref(call->work));
}
