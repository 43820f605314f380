/* All that a run puts out: progress, rows, saved exports, mishaps and the summary. It is fed whole
 * rounds in order, so nothing here can tell of a seed that a bot has yet to play. */
#pragma once

#include "run.h"

#include "cli/command.h"

typedef struct Report Report;

/* Makes the directories for --save. */
Report *report_new(Context *context, const Terms *terms, gint64 n_seeds, GError **error);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Takes a bot out of the run with one error, and makes the exit status a failing one. */
void report_drop(Report *report, guint player, Failure code, const char *reason);
gboolean report_has_players(const Report *report);

void report_progress(Report *report);

gboolean report_round(Report *report, const Round *round, GError **error);

/* `warning` may be NULL. Only a bot's first is printed. */
void report_extra_line(Report *report, guint player, const char *warning);

/* Prints the summary of the rounds so far, and says what it leaves out. Fails if the game did. */
gboolean report_end(Report *report, GError **error);

void report_interruption(Report *report);
