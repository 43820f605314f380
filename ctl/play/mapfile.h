/* Tries a map on temporary matches, which leave nothing in the store. */
#pragma once

#include "client/client.h"

/* Whether a match can be begun with these parameters of `new`. `path` names the map in an error,
 * and may be NULL. */
gboolean mapfile_try(Client *client, json_t *params, const char *path, GError **error);

/* If `game` in `params` is no game but a file, moves that into `map`, and finds whose it is. */
gboolean mapfile_find_game(Client *client, json_t *params, const char *word, gboolean is_daily,
                           GError **error);
