/* Work on the store's files, done by a gamed of its own. Each function returns the result to show,
 * and a kill at any moment leaves the files that it would replace as they were, or the new ones. */
#pragma once

#include "disk.h"

#include "common/jsontext.h"
#include "common/places.h"

/* {file, matches}. It needs nothing of a daemon, and holds none up. */
json_t *maintenance_backup(const Places *places, const char *path, ProgressFunc progress,
                           GError **error);

/* {matches, kept}. It stops the daemon, once the file has proved sound. */
json_t *maintenance_restore(const Places *places, const char *path, ProgressFunc progress,
                            GError **error);

/* What salvage() returns, with `damage` and `kept`. It stops the daemon, if there is damage. */
json_t *maintenance_repair(const Places *places, ProgressFunc progress, GError **error);

/* {}. Folds a crashed daemon's log into the store, unless a new daemon is there to do so. */
json_t *maintenance_fold_log(const Places *places, GError **error);
