/* Tells whether two files are one map, however each was saved. */
#pragma once

#include "replay.h"

/* Whether the match was played on the `assigned` map. This runs the game. */
gboolean replay_has_map(const Replay *replay, const char *assigned);
