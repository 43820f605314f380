/* Ending the daemon's process. */
#pragma once

#include "client.h"

/* Returns when the daemon has gone, also if there was none.
 * `was_running` says which. `by_force` kills one that does not go when asked. */
gboolean stop_daemon(Client *client, gboolean by_force, gboolean *was_running, GError **error);
