#include "nproc.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    FOR_A_ROOM = 256,
    FOR_A_JOB = 4, /* eval's thread, the keeper, and what that runs */
    MOST = 1 << 22,
};

rlim_t nproc_limit(void)
{
    struct rlimit limit;

    getrlimit(RLIMIT_NPROC, &limit);
    return limit.rlim_cur;
}

static gboolean can_fork_under(rlim_t trial)
{
    struct rlimit limit;

    getrlimit(RLIMIT_NPROC, &limit);
    setrlimit(RLIMIT_NPROC, &(struct rlimit){trial, limit.rlim_max});

    const pid_t child = fork();
    if (child == 0)
        _exit(0);
    setrlimit(RLIMIT_NPROC, &limit);
    return child > 0 && waitpid(child, NULL, 0) == child;
}

gboolean nproc_leaves(rlim_t limit, rlim_t count)
{
    return can_fork_under(limit - MIN(limit, count));
}

rlim_t nproc_limit_for_rooms(guint jobs)
{
    const rlim_t limit = MIN(nproc_limit(), MOST);
    const rlim_t most = limit - MIN(limit, NPROC_ENOUGH + (rlim_t)jobs * FOR_A_JOB);
    rlim_t used = NPROC_ENOUGH;

    while (used < most && !can_fork_under(used))
        used += NPROC_ENOUGH;
    return MIN(used + (rlim_t)jobs * FOR_A_ROOM, most);
}
