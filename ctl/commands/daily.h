/* The game of the day: the generated map of the seed YYYYMMDD, in a match named GAME-YYYY-MM-DD. */
#pragma once

#include "cli/command.h"

/* Adds today's seed to the parameters of `new`, unless the command line has chosen otherwise. */
gboolean daily_prepare(const Invocation *invocation, json_t *params, GError **error);

/* The view of the match that such parameters stand for. The first only takes one up, and the second
 * also makes it. */
json_t *daily_find(Client *client, const json_t *params, gboolean makes_current, GError **error);
json_t *daily_begin(Client *client, json_t *params, GError **error);

/* The date in the name of a view's match, or NULL if it is no game of the day. */
const char *daily_date(const json_t *view);

/* On how many days in a row, up to that match's, the game of the day was finished. */
guint daily_streak(Client *client, const json_t *view);
