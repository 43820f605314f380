/* One client's socket, which never blocks. */
#pragma once

#include "session.h"

#include "common/linebuffer.h"

typedef struct {
    int fd;
    LineBuffer input;
    Session session;
    gboolean is_readable; /* as far as epoll last said */
    gboolean is_blocked;  /* the socket was full, and epoll has not said otherwise */
    gboolean is_ending;   /* it is closed once its last reply has gone, even if it watches */
    gboolean is_gone;     /* it cannot be written to; what it sent is still carried out */
} Connection;

/* The caller then initialises the session. */
void connection_init(Connection *connection, int fd);
void connection_clear(Connection *connection);

/* Takes note of epoll's events. */
void connection_notice(Connection *connection, guint32 events);

/* Reads and answers requests until there are no more, or until one is pending, or until the
 * monotonic `deadline`. Returns how many it has answered. */
guint connection_serve(Connection *connection, gint64 deadline);

/* Sends what the socket will take. Only while no commit is pending. */
void connection_flush(Connection *connection);

/* Whether serving would get something done without any news from the socket. */
gboolean connection_has_work(Connection *connection);

gboolean connection_wants_input(Connection *connection);
gboolean connection_is_finished(Connection *connection);

gsize connection_footprint(const Connection *connection);
