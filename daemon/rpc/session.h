/* JSON-RPC 2.0 for one client: lines in, replies into its outbox. It knows nothing of sockets. */
#pragma once

#include "dispatcher.h"
#include "parser.h"

enum {
    LONGEST_PLAIN_LINE = 256,
};

typedef struct {
    const Dispatcher *dispatcher;
    gpointer caller; /* the dispatcher's */
    Parser *parser;
    Waker waker; /* woken when a pending request can go on */
    Outbox outbox;

    gboolean is_busy;    /* with a message, which is one request or an array of them */
    gboolean is_waiting; /* for the parser or a pending request */
    Request request;     /* the one being answered; it has no method until it has been read */
    GString *result;

    char plain_line[LONGEST_PLAIN_LINE]; /* the message, if it is short and plain; */
    json_t *message;                     /* or else parsed, */
    Parse *parse;                        /* by this if it is long */
    gsize next;                          /* in an array, the request to answer */
} Session;

/* `on_event` is woken when the outbox gains an event. The session must not move. */
void session_init(Session *session, const Dispatcher *dispatcher, Parser *parser, Waker waker,
                  Waker on_event);
void session_clear(Session *session);

/* Takes a line, when it is not busy. */
void session_receive(Session *session, const char *line, gsize length);

/* Works on the next request of the message in hand, until about the monotonic `deadline`. Returns
 * FALSE if the request is pending. */
gboolean session_step(Session *session, gint64 deadline, gboolean is_gone);

/* The memory that the client is costing. */
gsize session_footprint(const Session *session);
