#include "poller.h"

#include "common/failure.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    EVENTS_PER_PASS = 256,
    DISPATCH_MICROSECONDS = 10000, /* then signals and timers get their chance */
    LINGER_MICROSECONDS = 50,
    BRISK_MICROSECONDS = 150, /* a linger, and the time it takes to be woken */
};

struct Poller {
    GSource source;
    int epoll_fd;
    GQueue tasks;
    gint64 idle_since;
};

gboolean poller_watch(Poller *poller, Port *port, guint32 interest)
{
    struct epoll_event event = {.events = interest, .data.ptr = port};
    const int operation = port->is_watched ? EPOLL_CTL_MOD : EPOLL_CTL_ADD;

    if (port->is_watched && port->interest == interest)
        return TRUE;
    if (epoll_ctl(poller->epoll_fd, operation, port->fd, &event) != 0)
        return FALSE;
    port->is_watched = TRUE;
    port->interest = interest;
    return TRUE;
}

void poller_unwatch(Poller *poller, Port *port)
{
    if (port->is_watched)
        epoll_ctl(poller->epoll_fd, EPOLL_CTL_DEL, port->fd, NULL);
    port->is_watched = FALSE;
}

void poller_schedule(Poller *poller, Waiter *task)
{
    waiter_join(task, &poller->tasks);
}

static void collect_events(const Poller *poller)
{
    struct epoll_event events[EVENTS_PER_PASS];
    const int count = epoll_wait(poller->epoll_fd, events, EVENTS_PER_PASS, 0);

    for (int i = 0; i < count; i++) {
        const Port *port = events[i].data.ptr;

        port->on_event(port->data, events[i].events);
    }
}

static gboolean prepare(GSource *source, int *timeout)
{
    *timeout = -1;
    return ((const Poller *)source)->tasks.length > 0;
}

/* A script's next request is usually microseconds away, and going to sleep and being woken costs
 * more than the request itself. So it lingers, but only if the last sleep was that short. */
static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                         G_GNUC_UNUSED gpointer data)
{
    Poller *poller = (Poller *)source;
    const gint64 start = g_get_monotonic_time();
    const gint64 linger = start - poller->idle_since < BRISK_MICROSECONDS ? LINGER_MICROSECONDS : 0;

    collect_events(poller);
    while (poller->tasks.length > 0) {
        waiters_wake_all(&poller->tasks);
        poller->idle_since = g_get_monotonic_time();
        if (poller->idle_since - start >= DISPATCH_MICROSECONDS)
            break;
        do
            collect_events(poller);
        while (poller->tasks.length == 0 && g_get_monotonic_time() - poller->idle_since < linger);
    }
    return G_SOURCE_CONTINUE;
}

Poller *poller_new(GError **error)
{
    static GSourceFuncs functions = {.prepare = prepare, .dispatch = dispatch};
    const int epoll_fd = epoll_create1(EPOLL_CLOEXEC);

    if (epoll_fd < 0) {
        failure_set(error, FAILURE_OTHER, "cannot watch sockets: %s", g_strerror(errno));
        return NULL;
    }

    Poller *poller = (Poller *)g_source_new(&functions, sizeof(Poller));
    poller->epoll_fd = epoll_fd;
    /* It never does recurse, but otherwise GLib wakes itself up around every dispatch. */
    g_source_set_can_recurse(&poller->source, TRUE);
    g_source_add_unix_fd(&poller->source, epoll_fd, G_IO_IN);
    g_source_attach(&poller->source, NULL);
    return poller;
}

void poller_free(Poller *poller)
{
    g_source_destroy(&poller->source);
    close(poller->epoll_fd);
    g_source_unref(&poller->source);
}
