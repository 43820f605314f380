/* The games themselves, apart from any match. */
#include "methods.h"

#include "game/options.h"

static json_t *summarise(const GamedGame *game)
{
    return json_pack("{ss ss sI sb sb sb}", "game", game->name, "title", game->title, "rules",
                     (json_int_t)game->rules, "takes_map", game->builtin_map != NULL, "generates",
                     game->generate != NULL, "solves", game->solve != NULL);
}

gboolean method_games(Call *call, G_GNUC_UNUSED GError **error)
{
    const GPtrArray *games = catalog_games(call->service->catalog);
    json_t *list = json_array();

    for (guint i = 0; i < games->len; i++)
        json_array_append_new(list, summarise(games->pdata[i]));
    return call_return(call, list);
}

static json_t *describe_options(const GamedGame *game)
{
    json_t *list = json_array();

    for (const GamedOption *option = game->options; option->name; option++) {
        json_t *default_value =
            option->flags & GAMED_OPTION_NO_DEFAULT ? NULL : json_integer(option->default_value);

        json_array_append_new(list, json_pack("{ss ss sI sI so? sb}", "name", option->name, "help",
                                              option->help, "lowest", (json_int_t)option->lowest,
                                              "highest", (json_int_t)option->highest, "default",
                                              default_value, "generate_only",
                                              (option->flags & GAMED_OPTION_GENERATE_ONLY) != 0));
    }
    return list;
}

static json_t *describe_legend(const GamedGame *game)
{
    json_t *list = json_array();

    for (const GamedSymbol *symbol = game->legend; symbol->symbol; symbol++)
        json_array_append_new(list,
                              json_pack("{ss ss ss? ss? sb}", "symbol", symbol->symbol, "meaning",
                                        symbol->meaning, "style", symbol->style, "pattern",
                                        symbol->pattern, "is_player", symbol->is_player));
    return list;
}

gboolean method_rules(Call *call, GError **error)
{
    const GamedGame *game =
        catalog_find(call->service->catalog, call_string(call, PARAM_GAME), error);

    if (!game)
        return FALSE;

    json_t *rules = summarise(game);
    g_autoptr(json_t) details =
        json_pack("{ss ss? ss? so so ss? sb ss? ss? ss?}", "instructions", game->instructions,
                  "map_format", game->map_format, "builtin_map", game->builtin_map, "options",
                  describe_options(game), "legend", describe_legend(game), "splash", game->splash,
                  "has_menu", game->has_menu, "map_prompt", game->map_prompt, "win_screen",
                  game->win_screen, "lose_screen", game->lose_screen);
    json_object_update(rules, details);
    return call_return(call, rules);
}

gboolean method_generate(Call *call, GError **error)
{
    const GamedGame *game =
        catalog_find(call->service->catalog, call_string(call, PARAM_GAME), error);
    const gint64 seed = call_integer(call, PARAM_SEED, (gint64)dice_random_seed());
    g_autoptr(json_t) options =
        game ? options_resolve(game, call->params[PARAM_OPTIONS], OPTIONS_FOR_GENERATOR, error)
             : NULL;
    g_autofree char *map = options ? host_generate(game, seed, options, error) : NULL;

    return map && call_return(call, json_pack("{ss sI ss}", "game", game->name, "seed",
                                              (json_int_t)seed, "map", map));
}
