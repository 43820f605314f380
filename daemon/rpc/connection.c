#include "connection.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    MOST_VECTORS = 16,
};

void connection_init(Connection *connection, int fd)
{
    *connection = (Connection){.fd = fd};
}

void connection_clear(Connection *connection)
{
    session_clear(&connection->session);
    line_buffer_clear(&connection->input);
    close(connection->fd);
}

/* The request in hand is run again, and may decide that it is no longer worth waiting for. */
static void note_gone(Connection *connection)
{
    connection->session.is_waiting &= connection->is_gone;
    connection->is_gone = TRUE;
}

void connection_notice(Connection *connection, guint32 events)
{
    if (events & (EPOLLHUP | EPOLLERR))
        note_gone(connection);
    connection->is_readable |= (events & EPOLLIN) != 0;
    connection->is_blocked &= !(events & EPOLLOUT);
}

/* There is no telling where the next request begins, so this is the last reply. */
static void refuse_long_line(Connection *connection)
{
    g_autoptr(GError) error = NULL;

    failure_set(&error, FAILURE_LIMIT, "the request line is over the limit of 8 MiB");
    outbox_write_refusal(connection->session.outbox.bytes, error);
    connection->is_ending = TRUE;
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

/* A request that has begun goes on however full the outbox is, since others may be waiting for its
 * match. */
static gboolean can_step(Connection *connection)
{
    const Session *session = &connection->session;

    if (session->is_waiting)
        return FALSE;
    if (session->request.method)
        return TRUE;
    return !outbox_is_full(&session->outbox) &&
           (session->is_busy || line_buffer_has_line(&connection->input));
}

guint connection_serve(Connection *connection, gint64 deadline)
{
    Session *session = &connection->session;
    guint answered = 0;

    if ((connection->is_readable || connection->is_gone) && connection_wants_input(connection))
        read_input(connection);
    while (can_step(connection)) {
        if (!session->is_busy)
            take_line(connection);
        if (session->is_busy && !session_step(session, deadline, connection->is_gone))
            break;
        answered++;
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    line_buffer_trim(&connection->input);
    return answered;
}

void connection_flush(Connection *connection)
{
    Outbox *outbox = &connection->session.outbox;
    struct iovec vectors[MOST_VECTORS];
    const struct msghdr message = {.msg_iov = vectors,
                                   .msg_iovlen = outbox_peek(outbox, vectors, MOST_VECTORS)};

    if (message.msg_iovlen > 0 && !connection->is_blocked && !connection->is_gone) {
        const gssize sent =
            message.msg_iovlen == 1
                ? send(connection->fd, vectors->iov_base, vectors->iov_len, MSG_NOSIGNAL)
                : sendmsg(connection->fd, &message, MSG_NOSIGNAL);

        if (sent < 0 && errno != EAGAIN && errno != EINTR)
            note_gone(connection);
        outbox_consume(outbox, MAX(sent, 0));
        connection->is_blocked = outbox_has_output(outbox);
    }
    if (connection->is_gone)
        outbox_consume(outbox, outbox_size(outbox));
}

/* The socket of a client that has gone is no longer watched, so the rest is read unasked. */
gboolean connection_has_work(Connection *connection)
{
    return can_step(connection) || (connection->is_gone && connection_wants_input(connection));
}

gboolean connection_wants_input(Connection *connection)
{
    return !connection->input.ended && !connection->session.is_busy &&
           !outbox_is_full(&connection->session.outbox) &&
           !line_buffer_has_line(&connection->input);
}

/* A client that has only shut its sending side still gets its replies and its events. */
gboolean connection_is_finished(Connection *connection)
{
    const Outbox *outbox = &connection->session.outbox;

    if (outbox->is_overflowed)
        return TRUE;
    if (!connection->input.ended || connection->session.is_busy ||
        line_buffer_size(&connection->input) > 0)
        return FALSE;
    return connection->is_gone ||
           (!outbox_has_output(outbox) && (outbox->watches == 0 || connection->is_ending));
}

gsize connection_footprint(const Connection *connection)
{
    const GString *input = connection->input.bytes;

    return (input ? input->len : 0) + session_footprint(&connection->session);
}
