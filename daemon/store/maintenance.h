/* gamed run by gamectl for a piece of work on the store's files. A kill at any moment leaves the
 * files that it would replace as they were, or the new ones.
 *
 * It writes lines of JSON: any number of {"progress": {doing, done}} and {"warning": text}, and
 * then {"result": ...} or {"error": {name, message}}. */
#pragma once

/* `name` is backup, restore, repair or checkpoint; the first two have a `path`. Returns the exit
 * status. */
int maintenance_run(const char *name, const char *path, const char *state_dir);
