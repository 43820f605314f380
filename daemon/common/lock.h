/* The lock that gives a state directory one gamed. The kernel drops it when that process dies.
 * Until then or lock_release(), the holder must not ask who holds it: closing any descriptor of the
 * file would release it. */
#pragma once

#include "places.h"

#include <sys/types.h>

/* A message for a daemon that has the lock and cannot be reached, with its pid and its socket. */
#define SOCKET_IS_GONE                                                                             \
    "the daemon (pid %d) is running, but its socket %s is gone; run `gamectl stop`, then try "     \
    "again"

typedef enum {
    LOCK_IF_FREE, /* fails with FAILURE_OTHER if there is a daemon */
    LOCK_EVICT,   /* stops that daemon */
} LockManner;

/* For a daemon. */
gboolean lock_take(const Places *places, LockManner manner, GError **error);

/* For work on the store's files. Everybody waits for that to end. */
gboolean lock_take_for_maintenance(const Places *places, LockManner manner, GError **error);
void lock_release(const Places *places);

/* The pid of the process that holds the lock, or 0. `socket` (may be NULL) is set to a copy of its
 * socket's path, which is empty until a daemon has recorded it. */
pid_t lock_holder(const Places *places, char **socket);

gboolean lock_is_for_maintenance(const Places *places);

/* Asks the holder to stop, even if it is paused. Returns FALSE, and sets errno, if it may not. */
gboolean lock_signal_holder(pid_t holder);
