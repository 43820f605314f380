/* Making a sound store of the matches that are still whole in a damaged one. */
#pragma once

#include "workdir.h"

#include "common/jsontext.h"

/* Writes `work->saved`, from copies of the store and its log. Returns {saved, lost, lost_is_exact,
 * lost_matches}. If the count is not exact, `lost` is of those that left a trace. The names are of
 * those that left theirs. `progress` may be NULL. */
json_t *salvage(const char *store, const Workdir *work, ProgressFunc progress, GError **error);
