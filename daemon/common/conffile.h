/* The syntax of gamed.conf: a key file with the one group [gamed]. */
#pragma once

#include <glib.h>

/* A file that is not there has no keys. An error does not name the file. */
GKeyFile *conffile_load(const char *path, GError **error);
GKeyFile *conffile_parse(const char *bytes, gsize length, GError **error);

GStrv conffile_keys(GKeyFile *file);

/* The value without blanks around it, or NULL if there is none or it is empty. A # after white
 * space begins a comment. */
char *conffile_value(GKeyFile *file, const char *key);

/* The path that a key would give if its comment were part of it, or NULL. */
char *conffile_path_with_comment(GKeyFile *file, const char *key);

/* A path as the file may give it: absolute, or beginning with `~/`. NULL for any other, which would
 * depend on where the daemon was started. */
char *conffile_expand_path(const char *value);

/* A key's value as such a path; `path` is NULL if there is none. */
gboolean conffile_path_value(GKeyFile *file, const char *key, char **path, GError **error);
