#include "server.h"

#include "connection.h"
#include "listener.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>
#include <sys/epoll.h>

enum {
    ACCEPTS_PER_PASS = 64,
    CLIENTS_PER_PASS = 64, /* from each queue */
    STREAMS_PER_PASS = 16, /* fewer, since it takes long to send each all that it has */
    QUEUE_MICROSECONDS = 3000,
    CLIENT_MICROSECONDS = 2000, /* a client's share of a pass */
    QUICK_MICROSECONDS = 100,
    QUICK_REQUESTS = 4,
    STUCK_MILLISECONDS = 100,
};

#define ALL_CLIENTS_LIMIT (256 * MIB)

typedef struct {
    Connection connection;
    Server *server;
    Port port;
    GList link;         /* in `clients` */
    Waiter place;       /* in one of the queues */
    gboolean is_served; /* in this pass, whose end will queue it again if need be */
    GQueue *queue;      /* that suits its last share */
    gsize footprint;
} Client;

/* Each pass serves some of every queue. So a person's move does not wait behind a crowd of long
 * requests or of watchers, and nor can quick clients keep those out. */
struct Server {
    Poller *poller;
    Dispatcher dispatcher;
    Parser *parser;
    Listener listener;
    Port port;
    Waiter pass;
    GQueue clients;
    GQueue quick;
    GQueue slow;
    GQueue streams; /* watchers, and the pipelining clients that must not outrun them */
    GPtrArray *served;
    gsize footprint;
    guint stuck_timer;
};

static void enqueue(Client *client, GQueue *queue)
{
    Server *server = client->server;

    if (client->is_served || client->place.queue == &server->quick)
        return;
    waiter_join(&client->place, queue);
    poller_schedule(server->poller, &server->pass);
}

static void wake(gpointer data)
{
    Client *client = data;

    enqueue(client, client->queue);
}

static void wake_for_event(gpointer data)
{
    Client *client = data;

    if (!client->place.queue)
        enqueue(client, &client->server->streams);
}

static void on_client_event(gpointer data, guint32 events)
{
    Client *client = data;
    Server *server = client->server;

    connection_notice(&client->connection, events);
    if (events == EPOLLOUT && client->connection.session.outbox.watches > 0) {
        wake_for_event(client);
    } else if (events & EPOLLOUT) {
        /* Replies leave before new ones are made, so a crowd of readers does not fill memory. */
        connection_flush(&client->connection);
        enqueue(client, &server->quick);
    } else {
        wake(client);
    }
}

static void close_client(Server *server, Client *client)
{
    client->is_served = TRUE; /* so that nothing queues it again */
    waiter_leave(&client->place);
    g_queue_unlink(&server->clients, &client->link);
    server->footprint -= client->footprint;
    poller_unwatch(server->poller, &client->port);
    connection_clear(&client->connection);
    g_free(client);
}

static void add_client(Server *server, int fd)
{
    Client *client = g_new(Client, 1);

    *client = (Client){
        .server = server,
        .port = {.fd = fd, .on_event = on_client_event, .data = client},
        .link.data = client,
        .place.waker.data = client,
        .queue = &server->quick,
    };
    connection_init(&client->connection, fd);
    session_init(&client->connection.session, &server->dispatcher, server->parser,
                 (Waker){wake, client}, (Waker){wake_for_event, client});
    g_queue_push_tail_link(&server->clients, &client->link);
    if (!poller_watch(server->poller, &client->port, EPOLLIN)) {
        g_warning("cannot watch a client: %s", g_strerror(errno));
        close_client(server, client);
    }
}

static gboolean resume_accepting(gpointer data)
{
    Server *server = data;

    server->stuck_timer = 0;
    poller_watch(server->poller, &server->port, EPOLLIN);
    return G_SOURCE_REMOVE;
}

static void accept_clients(gpointer data, G_GNUC_UNUSED guint32 events)
{
    Server *server = data;

    for (int i = 0; i < ACCEPTS_PER_PASS; i++) {
        const int fd = listener_accept(&server->listener);

        if (fd >= 0) {
            add_client(server, fd);
        } else if (fd == ACCEPT_STUCK) {
            /* The socket stays readable, and the loop would spin on it. */
            g_warning("cannot accept clients: out of descriptors or memory");
            poller_watch(server->poller, &server->port, 0);
            server->stuck_timer = g_timeout_add(STUCK_MILLISECONDS, resume_accepting, server);
            return;
        } else if (fd == ACCEPT_NONE) {
            return;
        }
    }
}

static void serve_queue(Server *server, GQueue *queue, guint most)
{
    gint64 now = g_get_monotonic_time();
    const gint64 end = now + QUEUE_MICROSECONDS;

    for (guint count = 0; count < most && queue->head && now < end; count++) {
        Client *client = ((const Waiter *)queue->head->data)->waker.data;
        const gint64 start = now;

        waiter_leave(&client->place);
        client->is_served = TRUE;
        g_ptr_array_add(server->served, client);

        const guint answered = connection_serve(&client->connection, start + CLIENT_MICROSECONDS);
        now = g_get_monotonic_time();
        if (now - start <= QUICK_MICROSECONDS)
            client->queue = &server->quick;
        else
            client->queue = answered > QUICK_REQUESTS ? &server->streams : &server->slow;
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

    /* Interest in input is dropped only once there is some, so a short wait costs no calls. */
    const gboolean listens = connection_wants_input(connection) ||
                             (!connection->is_readable && !connection->input.ended);
    if (connection->is_gone)
        poller_unwatch(server->poller, &client->port);
    else
        poller_watch(server->poller, &client->port,
                     (listens ? EPOLLIN : 0) | (connection->is_blocked ? EPOLLOUT : 0));
    client->is_served = FALSE;
    if (connection_has_work(connection))
        wake(client);
    server->footprint -= client->footprint;
    client->footprint = connection_footprint(connection);
    server->footprint += client->footprint;
}

/* Events are shared, but whoever has not read them is keeping them. */
static gsize hoard_of(const Client *client)
{
    return client->footprint + client->connection.session.outbox.sliced_bytes;
}

static void drop_largest(Server *server)
{
    Client *largest = g_queue_peek_head(&server->clients);

    for (const GList *link = server->clients.head; link; link = link->next)
        if (hoard_of(link->data) > hoard_of(largest))
            largest = link->data;
    g_warning("dropped the largest client: together they are at the limit of 256 MiB of buffers");
    close_client(server, largest);
}

static void take_pass(gpointer data)
{
    Server *server = data;

    serve_queue(server, &server->quick, CLIENTS_PER_PASS);
    serve_queue(server, &server->slow, CLIENTS_PER_PASS);
    serve_queue(server, &server->streams, STREAMS_PER_PASS);
    server->dispatcher.end_pass(server->dispatcher.data);
    for (guint i = 0; i < server->served->len; i++)
        send_and_settle(server, server->served->pdata[i]);
    g_ptr_array_set_size(server->served, 0);
    while (server->footprint + feed_total_bytes() > ALL_CLIENTS_LIMIT)
        drop_largest(server);
    if (server->quick.length + server->slow.length + server->streams.length > 0)
        poller_schedule(server->poller, &server->pass);
    else
        waiter_leave(&server->pass);
}

Server *server_new(Poller *poller, const Places *places, Dispatcher dispatcher, GError **error)
{
    Listener listener;

    if (!listener_open(&listener, places, error))
        return NULL;

    Server *server = g_new(Server, 1);
    *server = (Server){
        .poller = poller,
        .dispatcher = dispatcher,
        .parser = parser_new(),
        .listener = listener,
        .port = {.fd = listener.fd, .on_event = accept_clients, .data = server},
        .pass.waker = {take_pass, server},
        .served = g_ptr_array_new(),
    };
    if (!poller_watch(poller, &server->port, EPOLLIN)) {
        failure_set(error, FAILURE_OTHER, "cannot watch the socket: %s", g_strerror(errno));
        server_free(server);
        return NULL;
    }
    return server;
}

/* Watchers woken by the last commit still get their events. */
void server_free(Server *server)
{
    poller_unwatch(server->poller, &server->port);
    listener_close(&server->listener);
    while (server->clients.length > 0) {
        Client *client = g_queue_peek_head(&server->clients);

        connection_flush(&client->connection);
        close_client(server, client);
    }
    waiter_leave(&server->pass);
    g_clear_handle_id(&server->stuck_timer, g_source_remove);
    g_ptr_array_unref(server->served);
    parser_free(server->parser);
    g_free(server);
}
