/* gamed run by gamectl for a piece of work on the store. It writes lines of JSON: any number of
 * {"progress": {doing, done}}, and then {"result": ...} or {"error": {name, message}}. */
#pragma once

#include "common/places.h"

/* `name` is backup, restore, repair or fold-log; the first two have a `path`. Returns the exit
 * status. */
int errand_run(const char *name, const char *path, const char *state_dir);
