/* The bots that a command line names. */
#pragma once

#include "terms.h"

#include "cli/invocation.h"

/* An array of Player: those of --bot in their order, the files of --bots by name, and those of
 * --baseline. It says which files it passes over. */
GArray *players_read(const Invocation *invocation, json_t *kind, GError **error);

/* Gives each its directory for --save, and a file its log there. */
gboolean players_prepare_saving(const Terms *terms, gboolean keeps_logs, GError **error);

/* Where a match is saved. The player has a directory. */
char *player_export_path(const Player *player, gint64 seed);

/* Whether it is given matches: a baseline is not, and nor is a bot that was dropped. */
gboolean player_plays(const Player *player);

/* If it cannot start. For a hand-in that is a result like any other, and it stays in the ranking.
 */
gboolean player_may_be_dropped(const Player *player);
