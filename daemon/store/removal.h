/* Removing any number of matches, a batch at a time.
 *
 * If the first batch is not the last, it also stores a row that says what remains to be done. So
 * after a kill either nothing was removed, or the next start removes the rest. */
#pragma once

#include "scan.h"

typedef struct Removal Removal;

/* Told of each match in the step that removes it. */
typedef void (*RemovedFunc)(gint64 id, const char *name, gpointer data);

/* Of the matches that exist now, those that pass the filter when their turn comes. It is copied.
 * If it is NULL, removal_add() names them. */
Removal *removal_new(Database *database, const Filter *filter, RemovedFunc on_removed,
                     gpointer data);
void removal_free(Removal *removal);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Removal, removal_free)

/* Before the first step. A negative id is a match that is not stored, and is only told of. */
void removal_add(Removal *removal, gint64 id, const char *name);

/* Only while no commit is pending. */
Step removal_step(Removal *removal, gint64 deadline, GError **error);

/* Whether some matches are gone and others are to follow. */
gboolean removal_is_half_done(const Removal *removal);

/* From 0 to 1. */
double removal_progress(const Removal *removal);

/* Finishes the removals that were left half done, and returns how many it has. */
guint removal_resume_all(Database *database, GError **error);
