/* The limit on processes, RLIMIT_NPROC. It counts all of the user's threads, even those that /proc
 * does not show, so only a fork can tell how near it is. */
#pragma once

#include <glib.h>
#include <sys/resource.h>

enum {
    NPROC_ENOUGH = 32, /* Java starts some twenty threads. */
    NPROC_PLENTY = 100,
};

/* The limit that this process has. */
rlim_t nproc_limit(void);

/* What the user has now, and a margin that the jobs' rooms share. It leaves some for eval. */
rlim_t nproc_limit_for_rooms(guint jobs);

/* Whether a limit leaves the user so many more processes. */
gboolean nproc_leaves(rlim_t limit, rlim_t count);
