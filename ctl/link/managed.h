/* Finding the daemon that a service manager runs. Its environment is not the shell's, so the two
 * may disagree about the state directory; but its socket is always at places_init_home()'s. */
#pragma once

#include "channel.h"

/* Whether connecting to the socket of `places` could miss that daemon. Makes no system call. */
gboolean managed_may_be_elsewhere(const Places *places);

typedef enum {
    TO_USE,
    TO_STOP, /* which is how a daemon comes to read a changed gamed.conf */
} Purpose;

/* Points `places` at that daemon, if there is one and they were not named. Asking may start it.
 * It is an error if its state directory is not the one that was asked for. */
gboolean managed_locate(Places *places, Purpose purpose, double seconds, GError **error);

/* Warns if XDG_STATE_HOME is about to give a user who runs gamed as a service a second daemon. */
void managed_warn_of_second_store(const Places *places);
