/* A worker process: gamed started again by the daemon, to run one game at arm's length. It guards
 * against mistakes, not malice. */
#pragma once

#include <glib.h>

/* gamed --worker PLUGIN "SOCKET IMAGE ACTIVITY NICENESS MEMORY DAEMON FILL" */
#define WORKER_OPTION "--worker"

/* Why a worker has died, where its exit status does not tell. It notes the first two itself. */
typedef enum {
    CAUSE_UNKNOWN,
    CAUSE_STACK,
    CAUSE_MEMORY,
    CAUSE_HANG,
    CAUSE_NONSENSE, /* it sent what is no answer */
} Cause;

/* Takes the words after the option. Returns the exit status once the daemon has hung up. */
int worker_main(char **arguments);
