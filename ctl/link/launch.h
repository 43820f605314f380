/* Starting and stopping the daemon's process. */
#pragma once

#include "channel.h"

/* The gamed beside this program, or else the name to look for on PATH. */
char *launch_find_gamed(void);

/* Runs gamed detached, and returns when it listens or has given up. */
gboolean launch_start(const Places *places, double seconds, GError **error);

/* Returns when the daemon has gone, also if there was none. `was_running` says which. */
gboolean launch_stop(const Places *places, double seconds, gboolean *was_running, GError **error);
