/* Reading a whole file to see whether it is a sound store. */
#pragma once

#include "database.h"
#include "verdict.h"

/* `fd` is the file at `path`: a copy without a log, which may be changed, to be put to use if it is
 * sound. Then `matches` is set, and otherwise `why`. `progress` may be NULL. */
Verdict verify_copy(const char *path, Fd fd, ProgressFunc progress, gint64 *matches, char **why);

/* Whether a match's rows are all there and make sense. Notes no damage. */
gboolean verify_match(Database *database, gint64 id);
