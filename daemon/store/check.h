/* Seeing whether a file is a sound store. Nothing is written, and what is found is kept by the
 * database as its failure, and perhaps its damage. A check after a failure does nothing. */
#pragma once

#include "database.h"
#include "files.h"

/* Opens a file, and checks what can be seen at once: whose it is, its length and its tables. */
Database *check_open(const char *path, OpenMode mode);

/* Whether every page can be read. */
void check_pages(Database *database);

/* That, the index, the counts and every match. `progress` may be NULL. */
void check_everything(Database *database, ProgressFunc progress);

/* Whether a match's rows are all there and make sense. Notes no damage. */
gboolean check_match(Database *database, gint64 id);
