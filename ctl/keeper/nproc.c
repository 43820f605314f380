#include "nproc.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    ENOUGH = 32, /* Java starts some twenty threads. */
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

gboolean nproc_is_scarce(rlim_t limit)
{
    return !can_fork_under(limit - MIN(limit, ENOUGH));
}
