/* Removing any number of matches, all or none, a slice at a time, and giving back their room.
 *
 * A few go in one transaction. Many would hold up every other change, and on a full disk even one
 * may find no room in the log, so then the store is rewritten without them. */
#pragma once

#include "scan.h"

typedef struct Removal Removal;

/* `filter` is copied. If it is NULL, removal_add() names the matches. */
Removal *removal_new(Database *database, const Filter *filter);

/* If it is freed before the matches are gone, they all stay. */
void removal_free(Removal *removal);

/* Has `visit` told of each match as it is chosen. */
void removal_on_choice(Removal *removal, void (*visit)(const char *name, gpointer data),
                       gpointer data);

/* Before the first step. A negative id is a match that is not stored, and is only listed. */
void removal_add(Removal *removal, gint64 id, const char *name);

/* Only while no commit is pending. A match that changes meanwhile, and so no longer passes the
 * filter, stays. */
Step removal_step(Removal *removal, gint64 deadline, GError **error);

/* Whether the matches are gone. Further steps only shrink the file, and cannot fail. */
gboolean removal_has_happened(const Removal *removal);

/* How far the least advanced of the store's removals is, from 0 to 1; or -1 if there is none. */
double removal_progress(const Database *database);

gboolean removal_includes(const Removal *removal, gint64 id);
gint64 removal_count(const Removal *removal);

/* At least the length of all the names together. */
gsize removal_names_length(const Removal *removal);

/* Once it has happened: gives each of the matches in turn. The name lasts until the next call. */
gboolean removal_take_next(Removal *removal, gint64 *id, const char **name);
