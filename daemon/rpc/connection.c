#include "connection.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

void connection_init(Connection *connection, int fd, Service *service, void (*wake)(gpointer data),
                     gpointer data)
{
    *connection = (Connection){.fd = fd};
    session_init(&connection->session, service, wake, data);
}

void connection_clear(Connection *connection)
{
    session_clear(&connection->session);
    line_buffer_clear(&connection->input);
    close(connection->fd);
}

/* There is no telling where the next request begins, so this is the last reply. */
static void refuse_long_line(Connection *connection)
{
    g_autoptr(GError) error = NULL;

    failure_set(&error, FAILURE_LIMIT, "the request line is over the limit of 8 MiB");
    outbox_write_refusal(connection->session.outbox.bytes, error);
    watchers_remove(connection->session.call.service->watchers, &connection->session.outbox);
    line_buffer_clear(&connection->input);
    connection->input.ended = TRUE;
}

static void read_input(Connection *connection)
{
    LineBuffer *input = &connection->input;

    connection->is_readable = FALSE;
    line_buffer_fill(input, connection->fd);
    if (!line_buffer_has_line(input) && line_buffer_size(input) > REQUEST_LIMIT)
        refuse_long_line(connection);
}

static void take_line(Connection *connection)
{
    gsize length = 0;
    const char *line = line_buffer_take(&connection->input, &length);

    if (length > REQUEST_LIMIT)
        refuse_long_line(connection);
    else
        session_receive(&connection->session, line, length);
}

void connection_serve(Connection *connection, gint64 deadline)
{
    Session *session = &connection->session;

    if (connection->is_readable && connection_wants_input(connection))
        read_input(connection);
    while (connection_has_work(connection)) {
        if (!session->is_busy)
            take_line(connection);
        if (session_is_waiting(session))
            session_skip_request(session);
        else if (session->is_busy)
            session_step(session, deadline);
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    line_buffer_trim(&connection->input);
}

void connection_flush(Connection *connection)
{
    Outbox *outbox = &connection->session.outbox;
    const gsize length = outbox->bytes->len - outbox->sent;

    if (length == 0)
        return;

    const gssize sent =
        send(connection->fd, outbox->bytes->str + outbox->sent, length, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR)
        connection->is_gone = TRUE;
    outbox_consume(outbox, connection->is_gone ? length : (gsize)MAX(sent, 0));
}

/* Waiting for a solver is no work, unless the client has gone and the search is to be called off.
 */
gboolean connection_has_work(Connection *connection)
{
    const Session *session = &connection->session;

    if (outbox_is_full(&session->outbox))
        return FALSE;
    if (session->is_busy)
        return connection->is_gone || !session_is_waiting(session);
    return line_buffer_has_line(&connection->input);
}

gboolean connection_wants_input(Connection *connection)
{
    return !connection->input.ended && !connection->session.is_busy &&
           !outbox_is_full(&connection->session.outbox) &&
           !line_buffer_has_line(&connection->input);
}

gboolean connection_has_output(const Connection *connection)
{
    return connection->session.outbox.bytes->len > connection->session.outbox.sent;
}

/* A client that has only shut its sending side still gets its replies and its events. */
gboolean connection_is_finished(Connection *connection)
{
    const Session *session = &connection->session;

    if (session->outbox.is_overflowed)
        return TRUE;
    if (!connection->input.ended || session->is_busy || line_buffer_size(&connection->input) > 0)
        return FALSE;
    return connection->is_gone ||
           (!connection_has_output(connection) &&
            !watchers_include(session->call.service->watchers, &session->outbox));
}

gsize connection_footprint(const Connection *connection)
{
    const GString *input = connection->input.bytes;

    return (input ? input->len : 0) + session_footprint(&connection->session);
}
