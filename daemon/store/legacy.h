/* What the second release, 0.2.0, may have left in and beside a store. Each function does nothing
 * to any other store. */
#pragma once

#include "database.h"

/* On a full disk it wrote the new store elsewhere, made STORE-next a link to that, and copied it
 * over the old. Turns such a link into a file, for files_finish_replacing(). */
gboolean legacy_fetch_next(const char *store, GError **error);

/* The unfinished copies that a kill left. */
void legacy_delete_leftovers(const char *store);

/* Killed in `rm` or `restore`, it left the new file beside the old one's log. Gives that log
 * another name, and keeps it: a backup that was copied by hand under a log looks the same. The
 * store must not be open. */
gboolean legacy_set_aside_log(const char *store, GError **error);

/* Drops its stamp and its tallies of the scores, and corrects the count of matches, which it could
 * leave too high under a SQLite older than 3.39. The caller commits. */
void legacy_tidy(Database *database);
