/* The busy part of the main loop: descriptors to watch, and tasks to run. All sit behind one epoll
 * descriptor in one GSource, since with a source each, every pass of the loop would cost as much
 * as there are idle clients. */
#pragma once

#include "waiter.h"

typedef struct Poller Poller;

/* A descriptor. `on_event` gets epoll's events; it must not free any port, but may schedule a task
 * that does. */
typedef struct {
    int fd;
    void (*on_event)(gpointer data, guint32 events);
    gpointer data;

    /* The poller's. */
    gboolean is_watched;
    guint32 interest;
} Port;

/* Runs in the default main context. */
Poller *poller_new(GError **error);
void poller_free(Poller *poller);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Poller, poller_free)

/* Begins or changes a watch. A hang-up is reported whatever the interest. Sets errno on failure. */
gboolean poller_watch(Poller *poller, Port *port, guint32 interest);
void poller_unwatch(Poller *poller, Port *port);

/* Has the task's waker called once, in the next pass. waiter_leave() calls it off. */
void poller_schedule(Poller *poller, Waiter *task);
