/* A daemon with the faulty plugin, and what can be seen of its workers. */
#pragma once

#include "peer.h"

/* Short, but with room for a loaded machine and a sanitizer. */
#define LIMITS "export GAMED_PLUGIN_TIMEOUT=2 GAMED_PLUGIN_MEMORY=300"
#define PATIENT "export GAMED_PLUGIN_TIMEOUT=1000 GAMED_PLUGIN_MEMORY=300"

/* Builds tests/plugins/faulty.c as p/FILE.so, with the compiler's flags. */
void build_faulty(const char *file, const char *flags);

/* Starts a daemon that has the plugins in p/, after the shell's words in `prelude`. */
GPid daemon_start_with_plugins(const char *prelude);

/* The same, with the faulty plugin as it is by default. */
GPid daemon_start_with_faulty(const char *prelude);

/* Makes the next fault wait at the gate. */
void gate_close(void);

/* Returns once a fault is waiting there; close() the descriptor to let it go on. Later ones pass.
 */
int gate_await(void);

/* The daemon's children that have not ended. */
GArray *workers_of(GPid daemon);
guint count_workers(GPid daemon);

/* Returns once the shell command succeeds. */
void await_success(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Returns once the process is gone, or is only waiting to be reaped. */
void await_end(GPid pid);
