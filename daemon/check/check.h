/* `gamed --check`: holds a plugin to the contract, in a child process that may crash or hang. */
#pragma once

#include <glib.h>

/* Prints a line for each trial passed, and after a failure the seed and moves that show it. */
gboolean check_plugin(const char *path, GError **error);
