/* A shell command's processes, all of which end when eval says so, or dies.
 *
 * The command runs under a keeper: gamectl again, in a process that adopts every orphan below it,
 * whichever session that has moved to. The keeper holds one end of a socket, the lifeline. When the
 * other end closes, or the command exits, it kills all that it has and leaves. */
#pragma once

#include <glib.h>

enum {
    KEEPER_DESCRIPTORS = 4,
};

/* The exit statuses that a shell gives a meaning. */
enum {
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
    SHELL_SIGNAL_BASE = 128,
};

/* Starts as zero. */
typedef struct {
    GPid pid; /* 0 while it is not running */
    /* The command's standard streams. They do not block, and are the caller's to close. */
    int input;
    int output;
    int errors;
    int lifeline; /* is readable once every process has gone */
} Keeper;

gboolean keeper_start(Keeper *keeper, const char *command, GError **error);

/* Returns once every process has gone, with the command's exit status as a shell would give it. */
int keeper_stop(Keeper *keeper);

/* Ends the processes of all keepers, whatever their threads are doing, and starts no more. */
void keeper_end_all(void);
gboolean keeper_all_have_ended(void);

/* The hidden command of gamectl that makes it a keeper, and what it then does. */
#define KEEPER_COMMAND "__keep"
G_NORETURN void keeper_main(const char *command);
