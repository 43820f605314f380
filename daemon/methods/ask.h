/* The steps that methods share: finding the match or the game that a request is about, putting an
 * order to that game as `call->job`, and waiting for the answer. */
#pragma once

#include "call.h"

/* A match that is in memory; the connection's temporary ones hide stored ones of their name. */
Match *lookup_loaded(const Call *call, const char *name);

/* Sets the error for a name that the store lacks, and returns FALSE. */
gboolean lookup_no_such_match(const Call *call, const char *name, GError **error);

/* The request's match, loaded if need be. It is good until the method returns. */
Match *lookup_match(Call *call, GError **error);

/* Waits to have the request's match to itself, as `call->match`. */
Outcome lookup_claim_match(Call *call, GError **error);

Game *lookup_game(const Call *call, GError **error);
Game *lookup_game_of(const Call *call, const Match *match, GError **error);

void ask_start(Call *call, Job request);

/* The job's outcome so far. */
Outcome ask_wait(const Call *call, GError **error);

/* The same for a job about a match, which explains a failure to replay it. */
Outcome ask_wait_for_match(const Call *call, GError **error);

/* An order about a match at any turn, which leaves the match alone. The call keeps its record,
 * and `handle` (may be NULL). */
void ask_aside(Call *call, const Match *match, Game *game, ReplayHandle *handle, guint turn,
               Order order);

/* Starts the view of the request's match at its `turn`, or else at its last. `verb` is for the
 * error if there is no such turn. */
Outcome ask_about_turn(Call *call, const char *verb, GError **error);
