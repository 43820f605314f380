/* Has one bot play one match. */
#pragma once

#include "bot.h"

#include "link/client.h"

/* Starts as zero. Each pointer may be NULL, but for `row` and `course` once it has been played. */
typedef struct {
    json_t *row;
    json_t *export; /* if it is to be saved */
    Forfeit forfeit;
    char *course;  /* a digest of all that the bot saw and answered */
    char *refusal; /* the daemon's message about the bot's move */

    /* Mishaps. These wait for the row, since they are told with the seed. */
    char *start_failure; /* why the bot's command could not run */
    char *extra_line;    /* the warning about one */
    char *interruption;  /* a failure that a repeat got over */
    char *fault;         /* how the game failed, so that the match could not be finished */
} Outcome;

void outcome_clear(Outcome *outcome);

gboolean outcome_is_win(const Outcome *outcome);

/* Starts the bot if it is not running, and stops it if it forfeits. `best` holds the solver's
 * figures for the seed, and is filled in if they are wanted and it is NULL. What fails here ends
 * the run. */
gboolean referee_match(Bot *bot, Client *client, gint64 seed, json_t **best, Outcome *outcome,
                       GError **error);
