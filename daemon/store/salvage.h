/* Making a sound store of the matches that are still whole in a damaged one. */
#pragma once

#include "database.h"
#include "disk.h"

#include "common/jsontext.h"

/* `damaged` has no log, and `to` is new. Returns {saved, lost, lost_is_exact, lost_matches}. If the
 * store's own count is gone, `lost` is of those that left a trace. The names are of those that left
 * theirs. `progress` may be NULL. */
json_t *salvage(Fd damaged, Database *to, ProgressFunc progress, GError **error);
