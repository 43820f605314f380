/* Files that the user names. gamectl reads them itself; `-` is standard input. */
#pragma once

#include "common/jsontext.h"

/* A map's text as a JSON string. */
json_t *files_read_map(const char *path, GError **error);

json_t *files_read_export(const char *path, GError **error);

/* Puts the file's name in front of an error about its contents; leaves other errors alone. */
void files_name_in_error(const char *path, GError **error);
