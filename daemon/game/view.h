/* The view: what every command shows of a match. */
#pragma once

#include "replay.h"

/* Appends it as a JSON object. Fails, leaving `out` untidy, if the plugin is at fault. */
gboolean view_write(GString *out, Replay *replay, const char *name, GamedDetail detail,
                    GError **error);
