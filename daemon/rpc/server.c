#include "server.h"

#include "dispatch.h"
#include "listener.h"

#include <errno.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    ACCEPTS_PER_PASS = 64,
    STUCK_MILLISECONDS = 100,
    FEW_REQUESTS = 4,
};

#define ALL_CLIENTS_LIMIT (256 * MIB)

struct Server {
    Service *service;
    Listener listener;
    FdWatch socket;
    guint stuck_timer;
    GQueue clients;
    GPtrArray *served; /* in this pass */
    gsize footprint;   /* of all the clients, when each was last served */
};

typedef struct {
    Server *server;
    GList link;
    FdWatch socket;
    Call call;
    gsize footprint;
    gboolean is_readable;  /* as far as epoll last said */
    gboolean is_blocked;   /* the socket was full, and epoll has not said otherwise */
    gboolean is_ending;    /* it is closed once its last reply has gone, even if it watches */
    gboolean is_streaming; /* it last sent many requests at once */
} Connection;

/* Serving a client */

static void close_client(Connection *client)
{
    g_queue_unlink(&client->server->clients, &client->link);
    client->server->footprint -= client->footprint;
    fd_watch_stop(&client->socket);
    dispatch_close(&client->call);
    close(client->socket.fd);
    g_free(client);
}

static gboolean wants_input(Connection *client)
{
    return !client->call.input.ended && !client->call.has_message &&
           !outbox_is_full(&client->call.outbox) && !line_buffer_has_line(&client->call.input);
}

static gboolean can_begin_request(Connection *client)
{
    const Call *call = &client->call;

    return !call->method && (call->job || !outbox_is_full(&call->outbox)) &&
           (call->has_message || line_buffer_has_line(&client->call.input));
}

/* There is no telling where the next request begins, so this is the last reply. */
static void refuse_long_line(Connection *client)
{
    g_autoptr(GError) error = NULL;

    failure_set(&error, FAILURE_LIMIT, "the request line is over the limit of 8 MiB");
    outbox_write_refusal(client->call.outbox.output, error);
    client->is_ending = TRUE;
    line_buffer_clear(&client->call.input);
    client->call.input.ended = TRUE;
}

static void read_input(Connection *client)
{
    client->is_readable = FALSE;
    line_buffer_fill(&client->call.input, client->socket.fd);
    if (!line_buffer_has_line(&client->call.input) &&
        line_buffer_size(&client->call.input) > REQUEST_LIMIT)
        refuse_long_line(client);
}

static void take_line(Connection *client)
{
    gsize length = 0;
    const char *line = line_buffer_take(&client->call.input, &length);

    if (length > REQUEST_LIMIT)
        refuse_long_line(client);
    else
        dispatch_receive(&client->call, line, length);
}

/* Returns FALSE if there is none, or it has to wait. One that has begun, or has a job, goes on
 * however full the outbox is, since others may be waiting for its match. */
static gboolean answer_request(Connection *client)
{
    Call *call = &client->call;

    if (!call->method && !can_begin_request(client))
        return FALSE;
    if (!call->has_message)
        take_line(client);
    return !call->has_message || dispatch_step(call);
}

static void send_output(Connection *client)
{
    Call *call = &client->call;

    if (!call->is_gone && !client->is_blocked && outbox_has_output(&call->outbox)) {
        call->is_gone = !outbox_send(&call->outbox, client->socket.fd);
        client->is_blocked = outbox_has_output(&call->outbox);
        /* A waiting request is woken, so that it can be cancelled if only its reply mattered. */
        if (call->is_gone)
            task_wake(&call->task);
    }
    if (call->is_gone)
        outbox_discard(&call->outbox);
}

/* The outbox holds only replies of earlier passes, which are committed and can be sent. A client
 * that has hung up is no longer polled, so its remaining input is read without an event. */
static void serve(gpointer data)
{
    Connection *client = data;
    guint answered = 0;

    if (client->call.outbox.is_overflowed) {
        g_warning("dropped a watcher: it has too many unread events");
        commit_finish(client->server->service->commit);
        close_client(client);
        return;
    }
    g_ptr_array_add(client->server->served, client);
    send_output(client);
    if ((client->is_readable || client->call.is_gone) && wants_input(client))
        read_input(client);
    while (answer_request(client)) {
        client->is_streaming = ++answered > FEW_REQUESTS;
        if (g_get_monotonic_time() >= loop_deadline())
            break;
    }
    line_buffer_trim(&client->call.input);
}

/* Watchers are deferred so that they delay no move. So is a client that streams moves, or it would
 * outrun them. */
static void on_client_event(gpointer data, guint32 events)
{
    Connection *client = data;

    client->call.is_gone |= (events & (EPOLLHUP | EPOLLERR)) != 0;
    client->is_readable |= (events & EPOLLIN) != 0;
    client->is_blocked &= !(events & EPOLLOUT);
    if (client->is_streaming || (events == EPOLLOUT && client->call.outbox.watches > 0))
        task_defer(&client->call.task);
    else
        task_wake(&client->call.task);
}

/* The end of a pass */

/* A client that has only shut its sending side still gets its replies and its events. */
static gboolean is_finished(const Connection *client)
{
    const Call *call = &client->call;

    if (!client->call.input.ended || call->has_message || line_buffer_size(&client->call.input) > 0)
        return FALSE;
    return call->is_gone ||
           (!outbox_has_output(&call->outbox) && (call->outbox.watches == 0 || client->is_ending));
}

static void await_more(Connection *client)
{
    /* EPOLLIN stays on until unwanted input arrives, which saves two system calls for each wait. */
    const gboolean listens =
        wants_input(client) || (!client->is_readable && !client->call.input.ended);

    if (client->call.is_gone)
        fd_watch_stop(&client->socket);
    else
        fd_watch_set(&client->socket,
                     (listens ? EPOLLIN : 0) | (client->is_blocked ? EPOLLOUT : 0));
    if (can_begin_request(client) || (client->call.is_gone && wants_input(client)))
        task_defer(&client->call.task);
}

static void settle(Connection *client)
{
    const GString *input = client->call.input.bytes;

    send_output(client);
    client->server->footprint -= client->footprint;
    client->footprint = (input ? input->len : 0) + dispatch_footprint(&client->call);
    client->server->footprint += client->footprint;
    if (is_finished(client))
        close_client(client);
    else
        await_more(client);
}

static void drop_largest(Server *server)
{
    Connection *largest = g_queue_peek_head(&server->clients);

    for (const GList *link = server->clients.head; link; link = link->next)
        if (((const Connection *)link->data)->footprint > largest->footprint)
            largest = link->data;
    g_warning("dropped the largest client: together they are at the limit of 256 MiB of buffers");
    close_client(largest);
}

static void end_pass(gpointer data)
{
    Server *server = data;

    commit_finish(server->service->commit);
    for (guint i = 0; i < server->served->len; i++)
        settle(server->served->pdata[i]);
    g_ptr_array_set_size(server->served, 0);
    while (server->footprint > ALL_CLIENTS_LIMIT)
        drop_largest(server);
}

/* Accepting */

static void add_client(Server *server, int fd)
{
    Connection *client = g_new(Connection, 1);

    *client = (Connection){
        .server = server,
        .link.data = client,
        .socket = {.fd = fd, .on_event = on_client_event, .data = client},
    };
    dispatch_open(&client->call, server->service, (Task){.run = serve, .data = client});
    g_queue_push_tail_link(&server->clients, &client->link);
    if (!fd_watch_set(&client->socket, EPOLLIN)) {
        g_warning("cannot watch a client: %s", g_strerror(errno));
        close_client(client);
    }
}

static gboolean resume_accepting(gpointer data)
{
    Server *server = data;

    server->stuck_timer = 0;
    fd_watch_set(&server->socket, EPOLLIN);
    return G_SOURCE_REMOVE;
}

static void accept_clients(gpointer data, G_GNUC_UNUSED guint32 events)
{
    Server *server = data;
    int fd = 0;

    for (int i = 0; i < ACCEPTS_PER_PASS && fd != ACCEPT_NONE && fd != ACCEPT_STUCK; i++) {
        fd = listener_accept(&server->listener);
        if (fd >= 0)
            add_client(server, fd);
    }
    if (fd == ACCEPT_STUCK) {
        /* The socket stays readable, and the loop would spin on it. */
        g_warning("cannot accept clients: out of descriptors or memory");
        fd_watch_set(&server->socket, 0);
        server->stuck_timer = g_timeout_add(STUCK_MILLISECONDS, resume_accepting, server);
    }
}

Server *server_new(Service *service, GError **error)
{
    Listener listener;

    if (!listener_open(&listener, service->places, error))
        return NULL;

    g_autoptr(Server) server = g_new(Server, 1);
    *server = (Server){
        .service = service,
        .listener = listener,
        .socket = {.fd = listener.fd, .on_event = accept_clients, .data = server},
        .served = g_ptr_array_new(),
    };
    loop_set_pass_end(end_pass, server);
    if (fd_watch_set(&server->socket, EPOLLIN))
        return g_steal_pointer(&server);
    failure_set(error, FAILURE_OTHER, "cannot watch the socket: %s", g_strerror(errno));
    return NULL;
}

/* Watchers woken by the last commit still get their events. */
void server_free(Server *server)
{
    loop_set_pass_end(NULL, NULL);
    fd_watch_stop(&server->socket);
    listener_close(&server->listener);
    while (server->clients.head) {
        send_output(server->clients.head->data);
        close_client(server->clients.head->data);
    }
    g_clear_handle_id(&server->stuck_timer, g_source_remove);
    g_ptr_array_unref(server->served);
    g_free(server);
}
