/* Opens a plugin in this process and checks what it declares. */
#pragma once

#include <gamed/game.h>

/* Returns the descriptor, in full size and with `options` and `legend` never NULL. It and the
 * module stay for the life of the process. A bad file can crash the caller; see plugin.h. */
const GamedGame *descriptor_open(const char *path, GError **error);
