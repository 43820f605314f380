/* Workers for solves, hints and reviews, one job each at a time, so that no move waits for a search
 * and a search can be ended at any moment. A job that waits here holds only its record. */
#pragma once

#include "parts.h"

typedef struct Solvers Solvers;

Solvers *solvers_new(void);
void solvers_free(Solvers *solvers);

/* Gives the job a position and starts it, when its turn comes. */
void solvers_add(Solvers *solvers, Job *job);

/* When a job that was added is being freed, after it has let go of its position. */
void solvers_remove(Solvers *solvers, const Job *job);

/* Ends the idle workers of games that have been replaced. */
void solvers_drop_retired(Solvers *solvers);
