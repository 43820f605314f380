/* What a game's own players make of a match's map and dice. They play in temporary matches. */
#pragma once

#include "client/client.h"

typedef enum {
    PLAYOUT_FAIR,
    PLAYOUT_SOLVER,
} Playout;

/* Plays the match named `match` again from its start. Returns its `status`, `score` and `moves`,
 * and for the solver `proven`; or JSON's null if the game has no such player, or that took too long
 * or failed. Only a lost daemon is an error. `whole`, unless it is NULL, gets the view with the
 * scene of the whole map at the end. */
json_t *playout_run(Client *client, const json_t *match, Playout playout, json_t **whole,
                    GError **error);

/* The result of `solve` at the start of that match, or NULL. */
json_t *playout_solve_start(Client *client, const json_t *match);

/* Removes a temporary match, unless it has gone with its connection. */
void playout_discard(Client *client, const json_t *match);
