/* What eval and gamectl-keeper agree on.
 *
 *     gamectl-keeper COMMAND [SOURCE PROGRAM [MIB JOBS PATH READABLE...]]
 *
 * With SOURCE, the keeper makes a new folder, and the command's $1 is PROGRAM in it. The folder is
 * a copy of SOURCE, or PROGRAM is, if SOURCE is a file. With MIB, the folder is also the command's
 * room, as room.h describes.
 *
 * The keeper holds one end of a socket, the lifeline, on which it says that the command has
 * started. If it does not, its trouble is on standard error. When the other end closes, or the
 * command exits, it kills all that it has and leaves with the command's status. */
#pragma once

#include <sys/wait.h>

/* The name under which it runs, and which begins its errors. */
#define KEEPER_NAME "bot-keeper"

/* The folder of a copy, in the directory for temporary files. */
#define KEEPER_FOLDER "gamed-room-XXXXXX"

enum {
    KEEPER_LIFELINE = 3, /* the descriptor */
    KEEPER_STARTED = 1,
    /* One of these comes last if the user has too few processes left for any bot, or for a large
     * one. */
    KEEPER_STARVED = 2,
    KEEPER_CRAMPED = 3,
};

enum {
    ROOM_FILE_MIB = 256, /* the size of each file */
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
