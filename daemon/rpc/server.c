/* All sockets sit behind one epoll descriptor in one GSource: with a source each, every turn of
 * the main loop would cost as much as there are idle clients. */
#include "server.h"

#include "connection.h"
#include "listener.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    EVENTS_PER_TURN = 256,
    ACCEPTS_PER_TURN = 64,
    CLIENT_MICROSECONDS = 2000, /* a client's share of a turn */
    TURN_MICROSECONDS = 10000,
    LINGER_MICROSECONDS = 50,
    STUCK_MILLISECONDS = 100,
};

#define ALL_CLIENTS_LIMIT (256 * MIB)

typedef struct {
    Connection connection;
    Server *server;
    GList link;       /* in `clients` */
    GList ready_link; /* in `ready`, while its data is set */
    guint32 interest;
    gsize footprint;
} Client;

struct Server {
    GSource source;
    Service *service;
    Listener listener;
    int epoll_fd;
    GQueue clients;
    GQueue ready;      /* to be served, in this order */
    GPtrArray *served; /* in this turn */
    gsize footprint;
    guint stuck_timer;
};

static gboolean watch_fd(const Server *server, int operation, int fd, guint32 events,
                         Client *client)
{
    struct epoll_event event = {.events = events, .data.ptr = client};

    return epoll_ctl(server->epoll_fd, operation, fd, &event) == 0;
}

static void wake(gpointer data)
{
    Client *client = data;

    if (!client->ready_link.data) {
        client->ready_link.data = client;
        g_queue_push_tail_link(&client->server->ready, &client->ready_link);
    }
}

static void close_client(Server *server, Client *client)
{
    if (client->ready_link.data)
        g_queue_unlink(&server->ready, &client->ready_link);
    g_queue_unlink(&server->clients, &client->link);
    server->service->clients--;
    server->footprint -= client->footprint;
    connection_clear(&client->connection);
    g_free(client);
}

static void add_client(Server *server, int fd)
{
    Client *client = g_new(Client, 1);

    *client = (Client){.server = server, .link.data = client, .interest = EPOLLIN};
    connection_init(&client->connection, fd, server->service, wake, client);
    g_queue_push_tail_link(&server->clients, &client->link);
    server->service->clients++;
    if (!watch_fd(server, EPOLL_CTL_ADD, fd, EPOLLIN, client)) {
        g_warning("cannot watch a client: %s", g_strerror(errno));
        close_client(server, client);
    }
}

static gboolean resume_accepting(gpointer data)
{
    Server *server = data;

    server->stuck_timer = 0;
    watch_fd(server, EPOLL_CTL_MOD, server->listener.fd, EPOLLIN, NULL);
    return G_SOURCE_REMOVE;
}

static void accept_clients(Server *server)
{
    for (int i = 0; i < ACCEPTS_PER_TURN; i++) {
        const int fd = listener_accept(&server->listener);

        if (fd >= 0) {
            add_client(server, fd);
        } else if (fd == ACCEPT_STUCK) {
            /* The socket stays readable, and the loop would spin on it. */
            g_warning("cannot accept clients: out of descriptors or memory");
            watch_fd(server, EPOLL_CTL_MOD, server->listener.fd, 0, NULL);
            server->stuck_timer = g_timeout_add(STUCK_MILLISECONDS, resume_accepting, server);
            return;
        } else if (fd == ACCEPT_NONE) {
            return;
        }
    }
}

static void collect_events(Server *server)
{
    struct epoll_event events[EVENTS_PER_TURN];
    const int count = epoll_wait(server->epoll_fd, events, EVENTS_PER_TURN, 0);

    for (int i = 0; i < count; i++) {
        Client *client = events[i].data.ptr;

        if (!client) {
            accept_clients(server);
            continue;
        }
        if (events[i].events & (EPOLLHUP | EPOLLERR))
            client->connection.is_gone = TRUE;
        if (events[i].events & (EPOLLIN | EPOLLHUP | EPOLLERR))
            client->connection.is_readable = TRUE;
        wake(client);
    }
}

static void serve_ready(Server *server)
{
    gint64 now = g_get_monotonic_time();
    const gint64 end = now + TURN_MICROSECONDS;

    /* A client that is woken again meanwhile waits for the next turn. */
    for (guint count = server->ready.length; count > 0 && now < end; count--) {
        Client *client = g_queue_pop_head_link(&server->ready)->data;

        client->ready_link.data = NULL;
        connection_serve(&client->connection, now + CLIENT_MICROSECONDS);
        g_ptr_array_add(server->served, client);
        now = g_get_monotonic_time();
    }
}

static void send_and_settle(Server *server, Client *client)
{
    Connection *connection = &client->connection;

    connection_flush(connection);
    if (connection_is_finished(connection)) {
        if (connection->session.outbox.is_overflowed)
            g_warning("dropped a watcher: it is at the limit of 8 MiB of unread events");
        close_client(server, client);
        return;
    }

    const guint32 interest = (connection_wants_input(connection) ? EPOLLIN : 0) |
                             (connection_has_output(connection) ? EPOLLOUT : 0);
    if (interest != client->interest)
        watch_fd(server, EPOLL_CTL_MOD, connection->fd, interest, client);
    client->interest = interest;
    if (connection_has_work(connection))
        wake(client);
    server->footprint -= client->footprint;
    client->footprint = connection_footprint(connection);
    server->footprint += client->footprint;
}

static void drop_largest(Server *server)
{
    Client *largest = g_queue_peek_head(&server->clients);

    for (const GList *link = server->clients.head; link; link = link->next)
        if (((Client *)link->data)->footprint > largest->footprint)
            largest = link->data;
    g_warning("dropped the largest client: together they are at the limit of 256 MiB of buffers");
    close_client(server, largest);
}

static gboolean prepare(GSource *source, int *timeout)
{
    *timeout = -1;
    return ((const Server *)source)->ready.length > 0;
}

static void take_turn(Server *server)
{
    serve_ready(server);
    commit_finish(server->service->commit);
    for (guint i = 0; i < server->served->len; i++)
        send_and_settle(server, server->served->pdata[i]);
    g_ptr_array_set_size(server->served, 0);
    while (server->footprint > ALL_CLIENTS_LIMIT)
        drop_largest(server);
}

/* A script's next request is usually microseconds away, and going to sleep and being woken costs
 * more than the request itself. */
static void linger(Server *server)
{
    const gint64 end = g_get_monotonic_time() + LINGER_MICROSECONDS;

    do
        collect_events(server);
    while (server->ready.length == 0 && g_get_monotonic_time() < end);
}

static gboolean dispatch(GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                         G_GNUC_UNUSED gpointer data)
{
    Server *server = (Server *)source;
    const gint64 end = g_get_monotonic_time() + TURN_MICROSECONDS;

    collect_events(server);
    while (server->ready.length > 0) {
        take_turn(server);
        if (g_get_monotonic_time() >= end || !g_main_loop_is_running(server->service->loop))
            break;
        linger(server);
    }
    return G_SOURCE_CONTINUE;
}

Server *server_new(Service *service, GError **error)
{
    static GSourceFuncs functions = {.prepare = prepare, .dispatch = dispatch};
    Listener listener;

    if (!listener_open(&listener, service->places, error))
        return NULL;

    Server *server = (Server *)g_source_new(&functions, sizeof(Server));
    server->service = service;
    server->listener = listener;
    server->served = g_ptr_array_new();
    server->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    /* It never does recurse, but otherwise GLib wakes itself up around every dispatch. */
    g_source_set_can_recurse(&server->source, TRUE);
    g_source_attach(&server->source, NULL);
    if (!watch_fd(server, EPOLL_CTL_ADD, listener.fd, EPOLLIN, NULL)) {
        failure_set(error, FAILURE_OTHER, "cannot watch the socket: %s", g_strerror(errno));
        server_free(server);
        return NULL;
    }
    g_source_add_unix_fd(&server->source, server->epoll_fd, G_IO_IN);
    return server;
}

/* Watchers woken by the last commit still get their events. */
void server_free(Server *server)
{
    listener_close(&server->listener);
    while (server->clients.length > 0) {
        Client *client = g_queue_peek_head(&server->clients);

        connection_flush(&client->connection);
        close_client(server, client);
    }
    g_clear_handle_id(&server->stuck_timer, g_source_remove);
    g_ptr_array_unref(server->served);
    g_source_destroy(&server->source);
    close(server->epoll_fd);
    g_source_unref(&server->source);
}
