/* The listening socket: claiming its path, and deciding who gets in. */
#pragma once

#include "common/places.h"

#include <sys/stat.h>

typedef struct {
    const char *path;
    struct stat file; /* to know at the end that the path is still ours */
    int fd;
    int spare_fd; /* given up for a moment to tell a client that no descriptor is left */
} Listener;

gboolean listener_open(Listener *listener, const Places *places, GError **error);
void listener_close(Listener *listener);

typedef enum {
    ACCEPT_NONE = -1,    /* nobody is waiting */
    ACCEPT_REFUSED = -2, /* somebody was turned away */
    ACCEPT_STUCK = -3,   /* somebody is waiting, and cannot even be turned away */
} AcceptFailure;

/* Returns a client's descriptor, or an AcceptFailure. */
int listener_accept(Listener *listener);
