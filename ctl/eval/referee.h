/* Has one bot play one match. */
#pragma once

#include "bot.h"

#include "link/client.h"

/* Returns the outcome. Starts the bot if it is not running, and stops it if it forfeits. What fails
 * here ends the run. */
json_t *referee_match(Bot *bot, Client *client, gint64 seed, gboolean asks_solver, GError **error);
