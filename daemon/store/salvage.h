/* Making a sound store of the matches that are still whole in a damaged one. */
#pragma once

#include "database.h"
#include "disk.h"

#include "common/jsontext.h"

/* `damaged` has no log, and `to` is new. Returns {saved, lost, lost_matches}: `lost` is null if
 * there is no telling how many there were, and the names are of those that left theirs behind.
 * `progress` may be NULL. */
json_t *salvage(Fd damaged, Database *to, ProgressFunc progress, GError **error);
