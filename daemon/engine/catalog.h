/* The games that the daemon has, and the scans that bring new and changed files into use. A game is
 * never taken away. */
#pragma once

#include "engine.h"

typedef struct Catalog Catalog;

/* It is empty until the first scan. `on_change` is woken whenever a game has been replaced. */
Catalog *catalog_new(const Settings *settings, Task *on_change);

/* Once nobody else holds a game. It returns when the workers have gone. */
void catalog_free(Catalog *catalog);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Catalog, catalog_free)

/* Whether the first scan is still worth waiting for. After two seconds of any scan, the games that
 * have loaded begin to serve, and the rest join them later. */
gboolean catalog_is_starting(const Catalog *catalog);

/* Asks for a scan that begins no earlier than now, and returns its number. */
guint catalog_rescan(Catalog *catalog);

/* Whether that scan is done. If not, `task` is woken when the next one is. */
gboolean catalog_await(Catalog *catalog, guint scan, Task *task);
void catalog_stop_waiting(Catalog *catalog, const Task *task);

/* What the latest scan did, which it has also logged. It has an object for each file: `action`
 * (loaded, kept or skipped), `game`, `file` and `reason`. */
json_t *catalog_report(const Catalog *catalog);

/* Adds a game from elsewhere. */
void catalog_add(Catalog *catalog, Game *game);

Game *catalog_find(const Catalog *catalog, const char *name, GError **error);

/* The Games, by name. The array is the catalog's. */
const GPtrArray *catalog_games(const Catalog *catalog);

/* Whether it is the installed file of one of the games that come with gamed. */
gboolean catalog_is_bundled(const char *file);
