/* The game of the day: the seed YYYYMMDD, with its generated map if the game has a generator, in a
 * match named GAME-YYYY-MM-DD. */
#pragma once

#include "cli/command.h"

/* Adds today's seed to the parameters of `new`, unless the command line has chosen otherwise. */
gboolean daily_prepare(const Invocation *invocation, json_t *params, GError **error);

/* The same, whatever the command line says. */
void daily_add_seed(json_t *params);

/* The view of the match that such parameters stand for. The first only takes one up, and the second
 * also makes it. */
json_t *daily_find(Client *client, const json_t *params, gboolean makes_current, GError **error);
json_t *daily_begin(Client *client, json_t *params, GError **error);

/* The date in the name of a view's match, or NULL if it is no game of the day. */
const char *daily_date(const json_t *view);

/* A streak is the days in a row on which a game's match was won or lost. */
typedef struct {
    guint streak; /* that ends today, or yesterday if today's is not won or lost */
    guint longest_streak;
    json_t *today; /* its row of `list`, or NULL */
} Days;

gboolean daily_look_back(Client *client, const char *game, Days *days, GError **error);

void days_clear(Days *days);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Days, days_clear)
