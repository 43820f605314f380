/* The engine for a game in the daemon's own process. Small jobs are done at once, and long replays
 * a slice at a time. */
#pragma once

#include "parts.h"

/* Loads the game's image. A bad one can crash the caller. */
Engine *local_engine_new(const Game *game, GError **error);
