/* Finding the daemon that a service manager runs. Its environment is not the shell's, so the two
 * may disagree about the state directory; but its socket is always at places_init_home()'s. */
#pragma once

#include "channel.h"

/* Whether connecting to the socket of `places` could miss that daemon. Makes no system call. */
gboolean managed_may_be_elsewhere(const Places *places);

/* Points `places` at that daemon, if there is one and they were not named. Asking may start it.
 * Warns if its state directory is not the one that was asked for. */
gboolean managed_locate(Places *places, double seconds, GError **error);

/* Warns if XDG_STATE_HOME is about to give a user who runs gamed as a service a second daemon. */
void managed_warn_of_second_store(const Places *places);
