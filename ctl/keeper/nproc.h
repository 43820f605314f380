/* The limit on processes, RLIMIT_NPROC. It counts all of the user's threads, even those that /proc
 * does not show, so only a fork can tell how near it is. */
#pragma once

#include <glib.h>
#include <sys/resource.h>

/* The limit that this process has. */
rlim_t nproc_limit(void);

/* What the user has now, and a margin that the jobs' rooms share. It leaves some for eval. */
rlim_t nproc_limit_for_rooms(guint jobs);

/* Whether a limit leaves a bot too few processes to be sure of running. */
gboolean nproc_is_scarce(rlim_t limit);
