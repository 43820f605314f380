/* The lock that gives a state directory one daemon. The kernel drops it when the daemon dies. */
#pragma once

#include "places.h"

#include <sys/types.h>

/* Holds the lock until the process ends. The holder must not call lock_holder(): closing any
 * descriptor of the file would release it. */
gboolean lock_take(const Places *places, GError **error);

/* The pid of the daemon that holds the lock, or 0. `socket` (may be NULL) is set to a copy of its
 * socket's path, which is empty until the daemon has recorded it. */
pid_t lock_holder(const Places *places, char **socket);
