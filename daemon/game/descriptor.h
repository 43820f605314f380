/* Opens a plugin in this process, checks what it declares, and describes it. */
#pragma once

#include "common/jsontext.h"

#include <gamed/game.h>

/* Returns the descriptor, in full size and with `options` and `legend` never NULL. It and the
 * module stay for the life of the process. A bad file can crash the caller. */
const GamedGame *descriptor_open(const char *path, GError **error);

/* All of it but the code, with the members of the `rules` method. */
json_t *descriptor_describe(const GamedGame *game);

gboolean descriptor_is_name(const char *name);
