/* Runs plugins' solvers on threads, so that no client waits for another's search. */
#pragma once

#include "game/replay.h"

typedef struct Solver Solver;

typedef struct {
    gboolean is_done; /* the rest is valid once this is set */
    GString *moves;   /* a line each */
    GamedSolution solution;
    GError *error;
} SolveResult;

typedef struct SolveJob SolveJob;

Solver *solver_new(void);

/* Waits for the threads. Every job must have been released. */
void solver_free(Solver *solver);

/* Takes over `replay`. Calls `wake` from the main loop when the result is there. */
SolveJob *solver_start(Solver *solver, Replay *replay, double seconds, void (*wake)(gpointer data),
                       gpointer wake_data);

const SolveResult *solve_job_result(const SolveJob *job);

/* Cancels the job if it is still running; `wake` is then never called. */
void solve_job_release(SolveJob *job);
