/* The listening socket: claiming its path or taking it from a service manager, and deciding who
 * gets in. */
#pragma once

#include "common/places.h"

#include <sys/stat.h>

typedef struct {
    const char *path; /* NULL if it is the service manager's */
    struct stat file; /* to know at the end that the path is still ours */
    int fd;
    int spare_fd; /* given up for a moment to tell a client that no descriptor is left */
} Listener;

/* Whether a service manager has passed this process a socket, as systemd does. */
gboolean listener_was_passed_sockets(void);

/* If it has, makes that the socket of `places`. */
gboolean listener_inherit(Places *places, GError **error);

/* Tells the first client that waits at such a socket why the daemon cannot start. Left waiting, it
 * would learn nothing, and have the daemon started again and again. */
void listener_refuse_waiting(const GError *cause);

gboolean listener_open(Listener *listener, const Places *places, GError **error);
void listener_close(Listener *listener);

typedef enum {
    ACCEPT_NONE = -1,    /* nobody is waiting */
    ACCEPT_REFUSED = -2, /* somebody was turned away */
    ACCEPT_STUCK = -3,   /* somebody is waiting, and cannot even be turned away */
} AcceptFailure;

/* Returns a client's descriptor, or an AcceptFailure. */
int listener_accept(Listener *listener);
