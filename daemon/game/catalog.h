/* The games that the daemon has, and the directories that it finds them in. */
#pragma once

#include "common/jsontext.h"

#include <gamed/game.h>

typedef struct Catalog Catalog;

/* Searches `extra_dirs` (may be NULL), GAMED_PLUGIN_PATH, the user's plugins and the installed
 * ones, in that order. It is empty until the first scan. */
Catalog *catalog_new(const char *const *extra_dirs);
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/* Brings new and changed files into use. Returns and logs an object for each file: `action`
 * (loaded, kept or skipped), `game`, `file` and `reason`. A game is never taken away. */
json_t *catalog_scan(Catalog *catalog);

/* Adds a game that is linked into the program. */
void catalog_add(Catalog *catalog, const GamedGame *game);

const GamedGame *catalog_find(const Catalog *catalog, const char *name, GError **error);

/* The GamedGames, by name. The array is the catalog's. */
const GPtrArray *catalog_games(const Catalog *catalog);
