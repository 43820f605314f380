/* Has one bot play one match. */
#pragma once

#include "bot.h"

#include "client/client.h"

/* A match to be played. */
typedef struct {
    Player *player;
    gint64 place;
    gint64 seed;
    gboolean is_mute; /* The bot has timed out too often without ever answering. */
} Assignment;

/* Returns the outcome. Starts the bot if it is not running, and stops it if it forfeits. What fails
 * here ends the run. */
json_t *referee_match(Bot *bot, Client *client, const Assignment *match, GError **error);
