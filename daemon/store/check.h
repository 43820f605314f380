/* Seeing whether a file is a sound store. Nothing is written, and what is found is kept by the
 * database as its failure, and perhaps its damage. A check after a failure does nothing. */
#pragma once

#include "database.h"
#include "files.h"

/* Opens a file, and checks what can be seen at once: whose it is, its length, its tables, and that
 * its log belongs to it.
 *
 * For that, every commit raises the `stamp` in the summary. The first of each log also notes the
 * file's stamp as `log_base`, and its own as `log_start`. The file alone must have the base, or a
 * stamp from that log. */
Database *check_open(const char *path, OpenMode mode);

/* A store of version 1 counts as having the stamp 0. It is -1 if it makes no sense. */
gint64 check_read_stamp(Database *database);

/* Whether every page can be read, and the index fits its table. */
void check_pages(Database *database);

/* That, the counts and every match. `progress` may be NULL. */
void check_everything(Database *database, ProgressFunc progress);
