/* What the server is handed to answer requests with. It knows no method itself. */
#pragma once

#include "outbox.h"
#include "request.h"

/* FAILED is FALSE and DONE is TRUE, so `return fail(...)` and `return a && b` are outcomes. */
typedef enum {
    FAILED,  /* and the error is set */
    DONE,    /* and the result is written */
    PENDING, /* to be run again once the client's waker has been woken */
} Outcome;

/* One run of a request. */
typedef struct {
    const Request *request;
    gint64 deadline;  /* monotonic: when to let other clients in */
    gboolean is_gone; /* nobody will read the reply */
    GString *result;  /* empty at the first run; the result's JSON is appended here */
} Attempt;

/* `caller` is what open() returned for the client. */
typedef struct {
    gpointer (*open)(gpointer data, Outbox *outbox, Waker waker);
    void (*close)(gpointer caller);

    Outcome (*run)(gpointer caller, const Attempt *attempt, GError **error);

    /* The request is over. Unless `reply_start` is negative, the outbox's bytes from there on are
     * its `result` or `error` member. */
    void (*finish)(gpointer caller, const GError *error, gssize reply_start);

    /* The memory that the client costs, beside its buffers. */
    gsize (*footprint)(gconstpointer caller);

    /* Called after each pass over the clients, before anything is sent or any client is closed. */
    void (*end_pass)(gpointer data);

    gpointer data;
} Dispatcher;
