/* Where plugins are looked for, and which of them come with gamed. */
#pragma once

#include <glib.h>

/* `extra_dirs`, then the user's plugins, then the installed ones; absolute, and each once. */
GPtrArray *folders_list(const char *const *extra_dirs);

/* Adds the paths of a folder's plugins, in order. A folder that is not there has none. */
gboolean folders_read(const char *path, GPtrArray *files, GError **error);

/* Whether it is the installed file of one of the plugins that the build names. */
gboolean folders_is_bundled(const char *file);
