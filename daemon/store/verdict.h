/* What a file's header and length say of it, before SQLite sees it: SQLite takes an empty file
 * for a new database, and one that is a little short for a whole one. */
#pragma once

#include "wal.h"

typedef enum {
    VERDICT_SOUND,
    VERDICT_DAMAGED,
    VERDICT_NOT_OURS, /* another program's, or a later release's */
} Verdict;

/* `wal` is the log that belongs to the file, or NULL. Unless it is sound, `why` is set. */
Verdict verdict_of_file(Fd fd, const Wal *wal, char **why);
