/* Plays a run's seeds on several threads, and hands the results back in the order of the seeds.
 *
 * A job is a thread with a connection and a process for each bot. It has all the bots play one seed
 * before anything of that seed leaves it, which is what keeps a secret seed secret. */
#pragma once

#include "referee.h"
#include "seeds.h"

/* The matches of one seed. */
typedef struct {
    gint64 seed;
    guint n_outcomes;
    Outcome outcomes[]; /* by player; one that was dropped has no row */
} Round;

void round_free(Round *round);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Round, round_free)

typedef struct Run Run;

/* `model` is for the jobs' own clients. */
Run *run_start(const Terms *terms, Seeds *seeds, const Client *model);

/* Waits for the next seed's round. NULL after the last, and once the run is abandoned. */
Round *run_next(Run *run);

/* Ends the run and its bots early; any thread may. It takes over `error`, which may be NULL. */
void run_abandon(Run *run, GError *error);

/* Waits for the jobs to end and their bots to exit. Fails with the run's first error. */
gboolean run_finish(Run *run, GError **error);

/* After run_finish(): the warning about a line too many that a bot left behind, or NULL. */
const char *run_extra_line(const Run *run, guint player);

void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)
