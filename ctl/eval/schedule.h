/* Says which match is to be played next, and sees to each one that has finished.
 *
 * A job has one process at a time, so the bots take turns. A hand-in plays all of its seeds in one
 * job, and the seeds of a command are shared among the jobs. A finished match is noted and saved at
 * once, and is reported when every bot has finished its seed and all those before it.
 *
 * A forfeit that may be the grader's own doing does not count. The match is put off until the pass
 * is over, and the next pass has one job alone. One thread at a time may use a schedule. */
#pragma once

#include "journal.h"
#include "referee.h"
#include "report.h"

typedef struct Schedule Schedule;

/* `journal` may be NULL. */
Schedule *schedule_new(const Setup *setup, Seeds *seeds, Report *report, Journal *journal);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* Call it while no bot is alive. Returns the number of jobs for the pass, which is 0 when the run
 * is over, or with `error` set. */
guint schedule_begin_pass(Schedule *schedule, GError **error);

/* `match` is the job's previous one, or zero. Returns FALSE when the pass has no more. */
gboolean schedule_assign(Schedule *schedule, Assignment *match);

gboolean schedule_record(Schedule *schedule, const Assignment *match, json_t *outcome,
                         GError **error);

/* For a run that ends early: reports the seeds that were waiting for an unfinished one. */
gboolean schedule_report_rest(Schedule *schedule, GError **error);
