/* The system and the interpreters on PATH, which every room may read. */
#pragma once

#include <glib.h>

/* Adds their resolved paths to `readable`, and returns the PATH for a room. */
char *software_find(GPtrArray *readable, GError **error);
