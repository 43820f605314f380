/* What waits to be sent to one client: replies, and the events of the matches that it watches.
 *
 * A commit that fails rewrites the replies that waited for it, in place. So while one is pending,
 * no event may be added and nothing may be sent. */
#pragma once

#include "loop.h"

typedef struct {
    GString *output;    /* replies are appended here */
    gsize sent;         /* of the output */
    GString *postponed; /* events that came while an array of replies was half written */
    gsize counted;      /* its size in the total of all outboxes */

    gboolean is_in_array;
    gboolean is_overflowed;    /* a watcher too far behind to be kept */
    gboolean has_failed_reply; /* the last request failed, or its reply was taken back */
    guint watches;             /* how many matches may yet send it events */
    Task *sender;              /* deferred by an event */
} Outbox;

void outbox_init(Outbox *outbox, Task *sender);
void outbox_clear(Outbox *outbox);

gsize outbox_footprint(const Outbox *outbox);

/* Whether no more replies should be added until some have been sent. */
gboolean outbox_is_full(const Outbox *outbox);

gboolean outbox_has_output(const Outbox *outbox);

/* `events` is whole lines. */
void outbox_add_events(Outbox *outbox, const GString *events);

/* Ends the array of replies, if one has begun. */
void outbox_end_array(Outbox *outbox);

/* Sends what the socket takes without waiting. Returns FALSE if the other end has gone. */
gboolean outbox_send(Outbox *outbox, int fd);

/* Forgets what was to be sent. */
void outbox_discard(Outbox *outbox);

/* Appends the `error` member of a JSON-RPC reply. */
void outbox_write_error(GString *out, const GError *error);

/* Appends a whole reply for a failure that belongs to no request. */
void outbox_write_refusal(GString *out, const GError *error);
