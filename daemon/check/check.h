/* `gamed --check`: tries a plugin, and says whether it keeps to the interface. */
#pragma once

#include "common/settings.h"

/* The default of plugin-timeout in a check. It is short, since the author sits and waits. */
#define CHECK_TIMEOUT_SECONDS 3

/* `map_path` and `assignments` (each NAME=VALUE) may be NULL. */
gboolean check_plugin(const char *path, const char *map_path, const char *const *assignments,
                      const Settings *settings, GError **error);
