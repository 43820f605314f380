/* Finding the match or the game that a request is about. */
#pragma once

#include "call.h"

/* A match that is in memory; the connection's temporary ones hide stored ones of their name. */
Match *lookup_loaded(const Call *call, const char *name);

/* Sets the error for a name that the store lacks, and returns FALSE. */
gboolean lookup_no_such_match(const Call *call, const char *name, GError **error);

/* The request's match, loaded if need be, for a method that may go through all its moves. It is
 * good until the method returns. */
Outcome lookup_match(Call *call, Match **match, GError **error);

/* Waits to have the request's match to itself, as `call->match`. */
Outcome lookup_claim_match(Call *call, GError **error);

Game *lookup_game(const Call *call, GError **error);
Game *lookup_game_of(const Call *call, const Match *match, GError **error);
