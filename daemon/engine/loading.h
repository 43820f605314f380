/* Brings a plugin's file into use. A worker copies it, loads it and describes it, so a file that
 * is slow to read, or that hangs or crashes, holds nobody up. */
#pragma once

#include "engine.h"

typedef struct Loading Loading;

/* `task` is woken when it is done, unless it is done at once. */
Loading *loading_start(Engines *engines, const char *path, Task *task);
void loading_free(Loading *loading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Loading, loading_free)

gboolean loading_is_done(const Loading *loading);

/* Once it is done: whether the file had the same bytes as when `game` was loaded. */
gboolean loading_is_same_as(const Loading *loading, const Game *game);

/* Once it is done: the game, ready for use in workers or else in this process. */
Game *loading_finish(Loading *loading, gboolean is_isolated, GError **error);

/* Both steps, for a program with no clients. */
Game *loading_run(Engines *engines, const char *path, gboolean is_isolated, GError **error);
