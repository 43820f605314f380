/* JSON-RPC 2.0 for one client: lines in, replies into its outbox. It knows nothing of sockets. */
#pragma once

#include "request.h"

#include "methods/call.h"

enum {
    LONGEST_PLAIN_LINE = 256,
};

typedef struct {
    Outbox outbox;
    Call call;
    gboolean is_busy; /* with a message, which is one request or an array of them */
    Request request;  /* the one being answered; it has no method until it has been read */

    char plain_line[LONGEST_PLAIN_LINE]; /* the message, if it is short and plain; */
    json_t *message;                     /* or else parsed */
    gsize message_bytes;                 /* about what that holds */
    gsize next;                          /* in an array, the request to answer */
} Session;

void session_init(Session *session, Service *service, void (*wake)(gpointer data), gpointer data);
void session_clear(Session *session);

/* Takes a line, when it is not busy. */
void session_receive(Session *session, const char *line, gsize length);

/* Works on the next request of the message in hand, until about the monotonic `deadline`. */
void session_step(Session *session, gint64 deadline);

/* Whether it waits for a solver, which will wake it. */
gboolean session_is_waiting(const Session *session);

/* Gives up on the solver, and goes on to the next request. */
void session_skip_request(Session *session);

/* The memory that the client is costing. */
gsize session_footprint(const Session *session);
