/* Workers for solves, hints and reviews, one job each at a time, so that no move waits for a search
 * and a search can be ended at any moment. A job that waits here holds only its record. */
#pragma once

#include "job.h"

/* Lends the job a handle and starts it, when its turn comes. */
void solvers_add(Job *job);

/* When a job that was added is being freed, whether or not it is done. */
void solvers_remove(const Job *job);

/* Ends the workers of a game that has no jobs left. */
void solvers_drop_game(const Game *game);
