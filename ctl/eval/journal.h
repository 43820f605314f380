/* The file of --resume, in which finished matches are noted.
 *
 * It is lines of JSON. The first describes the run. Each other is an array of outcomes, which have
 * their `place` and `player` added. A line counts whole or not at all, so a secret seed has all of
 * its matches on one. */
#pragma once

#include "outcome.h"
#include "terms.h"

typedef struct Journal Journal;

/* Makes the file if need be, and locks it. A file of other terms is refused, and left as it is. */
Journal *journal_open(const char *path, const Terms *terms, GError **error);
void journal_free(Journal *journal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Journal, journal_free)

const char *journal_path(const Journal *journal);

/* Whether an earlier run has written to it. */
gboolean journal_is_begun(const Journal *journal);

/* Sets `round` to the matches of the next line, or to NULL at the end. Read all before noting. */
gboolean journal_read(Journal *journal, Round **round, GError **error);

/* Notes the round's matches from player `first` up to `end`, but for those that it lacks. */
gboolean journal_note(Journal *journal, const Round *round, guint first, guint end, GError **error);
