/* Files that the user names. gamectl reads them itself; `-` is standard input. */
#pragma once

#include "common/jsontext.h"

/* Decodes UTF-8, UTF-16, UTF-32 with a byte-order mark, or Windows-1252, into UTF-8 with no mark.
 */
char *files_decode(const guchar *bytes, gsize length, GError **error);

/* A map's text as a JSON string. */
json_t *files_read_map(const char *path, GError **error);

json_t *files_read_export(const char *path, GError **error);

/* Puts the file's name in front of an error about its contents; leaves other errors alone. */
void files_blame(const char *path, GError **error);
