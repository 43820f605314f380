/* The contract of gamed/game.h, as trials by seeded random play. */
#pragma once

#include "witness.h"

#include <gamed/game.h>

/* Stops at the first trial that fails. */
gboolean trials_run(const GamedGame *game, Witness *witness, GError **error);
