/* Running the programs that come with gamectl. */
#pragma once

#include "channel.h"

/* The gamed beside this program, or else the name to look for on PATH. */
char *launch_find_gamed(void);

/* Runs gamed detached, and returns when it listens or has given up. It is no failure if it has
 * given way to another gamed. `program` may be NULL. */
gboolean launch_start(const char *program, const Places *places, double seconds, GError **error);

/* The path of one of the programs that only gamectl runs. */
char *launch_find_helper(const char *name, GError **error);

/* Becomes gamectl-play, with these words of a command line. It returns only if it fails. */
gboolean launch_play(char *const *words, GError **error);
