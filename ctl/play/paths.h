/* File names at a prompt, where there is no shell to unquote, expand or complete them. */
#pragma once

#include <glib.h>

/* The file that was meant: `typed` itself if there is one, else what it is without the quotes,
 * backslashes or file:// that a terminal adds to a dragged file. */
char *path_from_typed(const char *typed);

/* `typed` with as much more of a name as is certain, or NULL if none begins so. If several do,
 * `choices` gets some of them. */
char *path_complete(const char *typed, char **choices);
