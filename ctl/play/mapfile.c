/* No program knows what any game's map looks like, so each game is asked. */
#include "mapfile.h"

#include "cli/files.h"
#include "common/failure.h"

#include <string.h>

gboolean mapfile_try(Client *client, json_t *params, const char *path, GError **error)
{
    json_t *trial = json_copy(params);

    json_object_set_new(trial, "temporary", json_true());
    g_autoptr(json_t) view = client_call(client, "new", trial, error);
    if (!view)
        files_name_in_error(path, error);
    return view != NULL;
}

/* Options can make up for what a map lacks; but one that the game has not says nothing of the map,
 * and is reported later. */
static gboolean try_game(Client *client, json_t *params, const json_t *game, GError **error)
{
    json_object_set(params, "game", json_object_get(game, "game"));
    if (mapfile_try(client, params, NULL, error))
        return TRUE;
    if (!g_error_matches(*error, FAILURE, FAILURE_BAD_OPTION))
        return FALSE;

    g_autoptr(json_t) bare = json_copy(params);
    json_object_del(bare, "options");
    g_clear_error(error);
    return mapfile_try(client, bare, NULL, error);
}

/* Those in the daemon first: they answer at once, and an outside game may accept anything. */
static json_t *games_with_maps(const json_t *games)
{
    json_t *list = json_array();
    gsize in_daemon = 0;

    for (gsize i = 0; i < json_array_size(games); i++) {
        json_t *game = json_array_get(games, i);

        if (!json_is_true(json_object_get(game, "takes_map")))
            continue;
        if (json_is_true(json_object_get(game, "isolated")))
            json_array_append(list, game);
        else
            json_array_insert(list, in_daemon++, game);
    }
    return list;
}

static gboolean try_games(Client *client, json_t *params, const json_t *games, const char *path,
                          GError **error)
{
    g_autoptr(json_t) candidates = games_with_maps(games);
    g_autoptr(GString) causes = g_string_new(NULL);
    g_autofree char *shared_cause = NULL;

    for (gsize i = 0; i < json_array_size(candidates); i++) {
        const json_t *game = json_array_get(candidates, i);
        g_autoptr(GError) failure = NULL;

        if (try_game(client, params, game, &failure))
            return TRUE;
        g_string_append_printf(causes, " [%s] %s.", jsontext_get_string(game, "game"),
                               failure->message);
        if (i == 0)
            shared_cause = g_strdup(failure->message);
        else if (g_strcmp0(shared_cause, failure->message) != 0)
            g_clear_pointer(&shared_cause, g_free);
    }
    if (shared_cause)
        return fail(error, FAILURE_BAD_MAP, "%s: %s", path, shared_cause);
    return fail(error, FAILURE_BAD_MAP, "%s is not a map for any game.%s", path, causes->str);
}

static gboolean is_game(const json_t *games, const char *word)
{
    for (gsize i = 0; i < json_array_size(games); i++)
        if (g_strcmp0(jsontext_get_string(json_array_get(games, i), "game"), word) == 0)
            return TRUE;
    return FALSE;
}

gboolean mapfile_find_game(Client *client, json_t *params, const char *word, gboolean is_daily,
                           GError **error)
{
    /* No game's name has a slash or a dot. Any other word that is no file is a misspelt game. */
    if (!strpbrk(word, "/.") && !g_file_test(word, G_FILE_TEST_IS_REGULAR))
        return TRUE;

    g_autoptr(json_t) games = client_call(client, "games", NULL, error);
    if (!games || is_game(games, word))
        return games != NULL;
    if (json_object_get(params, "random"))
        return fail(error, FAILURE_USAGE, "give a map or %s, not both",
                    is_daily ? "--daily" : "--random");
    return json_object_set_new(params, "map", files_read_map(word, error)) == 0 &&
           try_games(client, params, games, word, error);
}
