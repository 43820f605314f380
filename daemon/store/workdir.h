/* A directory for the files of work in progress, deleted at the end, also on a signal that ends the
 * process. Its name is fixed, so that what `kill -9` leaves behind is used again, and it is locked,
 * so that a second command waits. A process has one. */
#pragma once

#include "files.h"

/* The paths are absolute. */
typedef struct {
    char *path;
    Fd fd;
    char *copy;  /* of a store, */
    char *saved; /* what a repair saves from that, */
    char *alone; /* and from its file without the log */
} Workdir;

/* Its name is `beside` and then `suffix`. `on_wait` is called if it has waited for a second. */
Workdir *workdir_open(const char *beside, const char *suffix, void (*on_wait)(void),
                      GError **error);

void workdir_close(Workdir *workdir);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workdir, workdir_close)
