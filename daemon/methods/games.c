/* The games themselves, apart from any match. */
#include "call.h"
#include "methods.h"

#include "game/dice.h"

static json_t *summarise(const Game *game)
{
    const json_t *rules = game->rules;

    return json_pack("{ss sO? sO? sb sb sb sb sb sb}", "game", game->name, "title",
                     json_object_get(rules, "title"), "rules", json_object_get(rules, "rules"),
                     "takes_map", game_has(game, "takes_map"), "generates",
                     game_has(game, "generates"), "solves", game_has(game, "solves"), "hints",
                     game_has(game, "hints"), "reveals", game_has(game, "reveals"), "isolated",
                     game->is_isolated);
}

Outcome method_games(Call *call, G_GNUC_UNUSED GError **error)
{
    const GPtrArray *games = catalog_games(call->service->catalog);
    json_t *list = json_array();

    for (guint i = 0; i < games->len; i++)
        json_array_append_new(list, summarise(games->pdata[i]));
    return call_return(call, list);
}

Outcome method_rules(Call *call, GError **error)
{
    Game *game = lookup_game(call, error);

    if (game)
        jsontext_value(call->result, game->rules);
    return game != NULL;
}

static Outcome start_generating(Call *call, GError **error)
{
    Game *game = lookup_game(call, error);

    if (!game)
        return FAILED;
    call->record =
        record_new(game->name, 0, call_integer(call, PARAM_SEED, (gint64)dice_random_seed()),
                   (json_t *)call->params[PARAM_OPTIONS], NULL);
    ask_start(call, (Job){.game = game, .record = call->record, .order.kind = ORDER_GENERATE});
    return DONE;
}

Outcome method_generate(Call *call, GError **error)
{
    Outcome outcome = call->job ? DONE : start_generating(call, error);

    if (outcome == DONE)
        outcome = ask_wait(call, error);
    if (outcome != DONE)
        return outcome;
    return call_return_answer(call, json_pack("{ss sI}", "game", call->record->game, "seed",
                                              (json_int_t)call->record->seed));
}
