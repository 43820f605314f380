/* Finding the daemon that a service manager runs. Its environment is not the shell's, so the two
 * may disagree about the state directory; but its socket is always at places_init_home()'s. */
#pragma once

#include "greeting.h"

/* Whether connecting to the socket of `places` could miss that daemon. Makes no system call. */
gboolean managed_may_be_elsewhere(const Places *places);

/* Points `places` at that daemon, if there is one and they were not named. Asking may start it.
 * `difference` is set to a sentence if its state directory is not the one that was asked for. */
gboolean managed_locate(Places *places, double seconds, Notice notice, char **difference,
                        GError **error);

/* A sentence if XDG_STATE_HOME is about to give a user who runs gamed as a service a second daemon;
 * else NULL. */
char *managed_explain_second_store(const Places *places);
