/* `gamed --check`: tries a plugin, and says whether it keeps to the interface. */
#pragma once

#include "common/settings.h"

/* `map_path` and `assignments` (each NAME=VALUE) may be NULL. */
gboolean check_plugin(const char *path, const char *map_path, const char *const *assignments,
                      const Settings *settings, GError **error);
