/* Stores of version 1, and what the second release, 0.2.0, may have left in and beside them. Each
 * function does nothing to any other store. */
#pragma once

#include "database.h"

/* On a full disk 0.2.0 wrote the new store elsewhere, made STORE-next a link to that, and copied it
 * over the old. Turns such a link into a file, for files_finish_replacing(). */
gboolean legacy_fetch_next(const char *store, GError **error);

/* The unfinished copies that a kill left. */
void legacy_delete_leftovers(const char *store);

/* Killed in `rm` or `restore`, it left the new file beside the old one's log. Gives that log
 * another name, and keeps it: a backup that was copied by hand under a log looks the same. The
 * store must not be open. */
gboolean legacy_set_aside_log(const char *store, GError **error);

/* Under a SQLite older than 3.39, it could leave the count of matches too high. */
gboolean legacy_is_overcounted(Database *database);

/* Brings a store that has passed check_everything() to the present version, in one transaction.
 * The caller commits, and closes the store if that fails. */
void legacy_upgrade(Database *database);
