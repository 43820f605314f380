/* The bots that a command line names. */
#pragma once

#include "setup.h"

#include "cli/command.h"

/* An array of Player: those of --bot in their order, the hand-ins by name, those of --baseline, and
 * the solver. It says which files it passes over. `kind` is as for baseline_read(). */
GArray *players_read(const Context *context, json_t *kind, GError **error);

/* Whether it is given matches: a baseline is not, and nor is a bot that was dropped. */
gboolean player_plays(const Player *player);
