/* Running gamed. */
#pragma once

#include "channel.h"

/* The gamed beside this program, or else the name to look for on PATH. */
char *launch_find_gamed(void);

/* Runs gamed detached, and returns when it listens or has given up. */
gboolean launch_start(const Places *places, double seconds, GError **error);
