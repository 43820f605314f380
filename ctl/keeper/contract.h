/* What eval and gamectl-keeper agree on.
 *
 * The keeper holds one end of a socket, the lifeline. When the other end closes, or the command
 * exits, it kills all that it has and leaves with the command's status. */
#pragma once

#include <sys/wait.h>

enum {
    KEEPER_LIFELINE = 3, /* the descriptor */
};

/* The exit statuses that a shell gives a meaning. */
enum {
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
    SHELL_SIGNAL_BASE = 128,
};

/* A status from waitpid(), as a shell would give it. */
static inline int exit_status_of(int wait_status)
{
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                  : SHELL_SIGNAL_BASE + WTERMSIG(wait_status);
}
