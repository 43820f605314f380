/* What the daemon does for its store between requests: checkpoints, tallying the scores, and
 * stopping if the file is moved or replaced. An idle store needs no wake-up. */
#pragma once

#include "database.h"

typedef struct Upkeep Upkeep;

/* Free it before the database. */
Upkeep *upkeep_new(Database *database, GMainLoop *loop);
void upkeep_free(Upkeep *upkeep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Upkeep, upkeep_free)
