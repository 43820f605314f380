/* Writing the store anew, a slice at a time, while it stays in use. The new file has no gaps, and
 * may leave matches out; it takes the old one's place in one step, or not at all. */
#pragma once

#include "database.h"
#include "idset.h"

typedef struct Rewrite Rewrite;

/* `omitted` is borrowed, and all in it must exist; tell database_note_change() of a match that
 * joins or leaves it. `size` is a guess at the new file's. */
Rewrite *rewrite_new(Database *database, const IdSet *omitted, guint64 size);
void rewrite_free(Rewrite *rewrite);

/* Only while no commit is pending. A second rewrite waits for the first. */
Step rewrite_step(Rewrite *rewrite, gint64 deadline, GError **error);

/* From 0 to 1. */
double rewrite_progress(const Rewrite *rewrite);
