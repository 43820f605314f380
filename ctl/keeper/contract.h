/* What eval and gamectl-keeper agree on.
 *
 *     gamectl-keeper COMMAND
 *
 * The keeper holds one end of a socket, the lifeline. On it, it says that the command has started,
 * or else what its trouble is. When the other end closes, or the command exits, it kills all that
 * it has and leaves with the command's status. */
#pragma once

#include <sys/wait.h>

enum {
    KEEPER_LIFELINE = 3, /* the descriptor */
    KEEPER_STARTED = 1,
    KEEPER_STARVED = 2, /* comes last, if the user has few processes left */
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
