/* Confines a hand-in. It may change only its folder, and read only that and the paths that it is
 * given. It has no network, cannot touch other processes, and has bounds on what it uses.
 *
 * These functions end the process with a message if they fail. */
#pragma once

#include <glib.h>
#include <sys/resource.h>

typedef struct {
    const char *folder;
    const char *path; /* its PATH */
    char *const *readable;
    rlim_t memory;    /* MiB for each process */
    rlim_t processes; /* counted with all the user's others */
} Room;

/* Gives up root's powers. The keeper does so itself, to count the same user's processes. */
void room_drop_rights(void);

/* Confines this process and all that it starts. It should exec next. */
void room_enter(const Room *room);
