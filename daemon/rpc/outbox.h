/* What waits to be sent to one client: its own replies, and events that it shares with others. */
#pragma once

#include "feed.h"
#include "waiter.h"

#include <sys/uio.h>

/* The members go out in the order that they are declared. */
typedef struct {
    GQueue slices;    /* events, and the replies that came before them */
    GString *bytes;   /* replies are appended here */
    GQueue postponed; /* events that came while an array of replies was half written */

    gsize sent;         /* of `bytes` */
    gsize sliced_bytes; /* in both queues */
    gboolean is_in_array;
    gboolean is_overflowed;    /* a watcher too far behind to be kept */
    gboolean has_failed_reply; /* the last request failed, or its reply was taken back */
    gboolean may_take_result;  /* set by a method whose reply, like those before it, is final */
    guint watches;             /* how many matches may yet send it events */
    Waker waker;               /* woken by an event */
} Outbox;

void outbox_init(Outbox *outbox, Waker waker);
void outbox_clear(Outbox *outbox);

/* The bytes still to send, and the memory that is the outbox's alone. */
gsize outbox_size(const Outbox *outbox);
gsize outbox_footprint(const Outbox *outbox);

/* Whether no more replies should be added until some have been sent. */
gboolean outbox_is_full(const Outbox *outbox);

/* Adds whole lines. Like outbox_peek(), this may move `bytes`, so no reply may be on hold. */
void outbox_add_events(Outbox *outbox, const Slice *events);

/* Appends `text` to the replies without copying it, and takes it over. No reply may be on hold. */
void outbox_take(Outbox *outbox, GString *text);

/* No event lands between these two. */
void outbox_begin_array(Outbox *outbox);
void outbox_end_array(Outbox *outbox);

gboolean outbox_has_output(const Outbox *outbox);

/* Points up to `most` vectors at what is to be sent next, and returns how many. */
guint outbox_peek(Outbox *outbox, struct iovec *vectors, guint most);

/* Forgets bytes that have been sent. */
void outbox_consume(Outbox *outbox, gsize length);

/* Appends the `error` member of a JSON-RPC reply. */
void outbox_write_error(GString *out, const GError *error);

/* Appends a whole reply for a failure that belongs to no request. */
void outbox_write_refusal(GString *out, const GError *error);
