/* Says which match is to be played next, and sees to each one that has finished.
 *
 * Matches finish in any order. Each is saved and noted at once, and then waits on a shelf until all
 * the seeds before its own have been reported, so a slow match holds up no other. Nothing of a
 * secret seed leaves here until every bot has finished it. One thread at a time may use a schedule.
 */
#pragma once

#include "journal.h"
#include "report.h"
#include "seeds.h"

typedef struct Schedule Schedule;

Schedule *schedule_new(const Terms *terms, const Seeds *seeds, Report *report);
void schedule_free(Schedule *schedule);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

/* Before the first match: takes those that the journal has, and notes the rest in it. */
gboolean schedule_resume(Schedule *schedule, Journal *journal, GError **error);

/* A match to be played. */
typedef struct {
    gint64 place;
    gint64 seed;
    guint player;
    gboolean asks_solver; /* some match of each seed does, if best play is wanted */
} Assignment;

/* FALSE when no match is left, or with `error` set. */
gboolean schedule_assign(Schedule *schedule, Assignment *assignment, GError **error);

gboolean schedule_record(Schedule *schedule, const Assignment *assignment, json_t *outcome,
                         GError **error);

/* For a run that ends early: reports the seeds that were waiting for an unfinished one. */
gboolean schedule_report_rest(Schedule *schedule, GError **error);
