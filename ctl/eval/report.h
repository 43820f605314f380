/* All that a run puts out: progress, rows, mishaps and the summary. */
#pragma once

#include "outcome.h"
#include "setup.h"

#include "cli/command.h"

typedef struct Report Report;

/* The outcomes that the players have by now count as finished. */
Report *report_new(Context *context, const Setup *setup, gint64 n_seeds);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

/* Takes a bot out of the run with one error, and makes the exit status a failing one. */
void report_drop(Report *report, Player *player, Failure code, const char *reason);

/* Whether a bot is left that has matches to play. */
gboolean report_has_players(const Report *report);

/* Counts that many more matches as finished. */
void report_progress(Report *report, guint finished);

/* Rounds come whole, and in order. */
gboolean report_round(Report *report, const Round *round, GError **error);

/* `warning` may be NULL. Only a bot's first is printed. */
void report_extra_line(Report *report, const Player *player, const char *warning);

/* Prints the summary of the rounds so far, and says what it leaves out. Fails if the game did. */
gboolean report_end(Report *report, GError **error);

void report_interruption(Report *report);
