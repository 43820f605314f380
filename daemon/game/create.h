/* Has a game make its state from the map. */
#pragma once

#include "host.h"

/* `state` may be set even after a failure, and is the caller's to destroy. */
gboolean create_state(Host *host, guint rules, gpointer *state, GError **error);
