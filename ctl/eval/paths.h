/* Paths, folders and files, as grading needs them. */
#pragma once

#include <glib.h>

/* The absolute path without links. Its end need not exist yet. */
char *path_resolve(const char *path);

/* Whether a resolved path is the folder, or lies in it. */
gboolean path_holds(const char *folder, const char *path);

/* The paths of a folder's entries, sorted. */
GPtrArray *folder_list(const char *path, GError **error);

/* Adds the contents of a regular file. */
gboolean checksum_add_file(GChecksum *sum, const char *path, GError **error);

/* Enough of a file for a #! line. It is empty if the file cannot be read. */
char *file_read_start(const char *path);
