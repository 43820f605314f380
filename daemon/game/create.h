/* Has a game make its state from the map: as written if the game accepts that, and else tidied. In
 * this order, whatever was once accepted keeps its meaning, which stored matches depend on. */
#pragma once

#include "host.h"

/* `state` may be set even after a failure, and is the caller's to destroy. */
gboolean create_state(Host *host, guint rules, gpointer *state, GError **error);
