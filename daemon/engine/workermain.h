/* A worker process: gamed started again by the daemon, to run one game at arm's length. It guards
 * against mistakes, not malice. */
#pragma once

#include <glib.h>

/* gamed --worker PLUGIN "SOCKET IMAGE ACTIVITY NICENESS MEMORY DAEMON FILL" */
#define WORKER_OPTION "--worker"

/* What a worker knew that it was dying of, in its activity. */
typedef enum {
    CAUSE_UNKNOWN,
    CAUSE_STACK,
    CAUSE_MEMORY,
} Cause;

/* The bytes that a process holds of its own, from its open /proc/PID/statm. */
gsize worker_private_bytes(int statm);

/* Takes the words after the option. Returns the exit status once the daemon has hung up. */
int worker_main(char **arguments);
