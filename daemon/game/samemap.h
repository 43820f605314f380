/* Tells whether two files are one map, however each was saved. */
#pragma once

#include "host.h"
#include "record.h"

/* Whether `record`, whose match has the host `played`, is on the `assigned` map. Runs the game. */
gboolean is_same_map(const Host *played, const Record *record, const char *assigned);
