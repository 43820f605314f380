/* Putting an order to a game, and waiting for the answer. Each step starts `call->job` unless it
 * has one; once it is done, the answer is &call->job->answer. */
#pragma once

#include "lookup.h"

void ask_start(Call *call, Job request);

/* The job's outcome so far. */
Outcome ask_wait(const Call *call, GError **error);

/* The same for a job about a match, which explains a failure to replay it. */
Outcome ask_wait_for_match(const Call *call, GError **error);

/* An order about the claimed match as it stands, in its own replay. */
Outcome ask_claimed(Call *call, Order order, GError **error);

/* An order about a match at any turn, which leaves the match alone. The call keeps its name and its
 * record, and `handle` (may be NULL). */
void ask_aside(Call *call, const Match *match, Game *game, ReplayHandle *handle, guint turn,
               Order order);

/* Starts the view of the request's match at its `turn`, or else at its last. `verb` is for the
 * error if there is no such turn. */
Outcome ask_about_turn(Call *call, const char *verb, GError **error);
