/* The view: what every command shows of a match. */
#pragma once

#include "order.h"
#include "replay.h"

/* Appends it as a JSON object, without the match's name, which only the daemon knows. Fails,
 * leaving `out` untidy, if the plugin is at fault. */
gboolean view_write(GString *out, Replay *replay, ViewDetail detail, GError **error);
