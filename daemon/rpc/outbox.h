/* What waits to be sent to one client. */
#pragma once

#include <glib.h>

typedef struct {
    GString *bytes;
    gsize sent;
    GString *postponed;     /* events, while an array of replies is half written; else NULL */
    gboolean is_overflowed; /* a watcher too far behind to be kept */

    /* Asks for the client to be served, when something other than its socket has news for it. */
    void (*wake)(gpointer data);
    gpointer wake_data;
} Outbox;

void outbox_init(Outbox *outbox, void (*wake)(gpointer data), gpointer wake_data);
void outbox_clear(Outbox *outbox);

gsize outbox_size(const Outbox *outbox);
gboolean outbox_is_full(const Outbox *outbox);

/* Forgets bytes that have been sent. */
void outbox_consume(Outbox *outbox, gsize length);

/* Adds a whole line, and wakes the client. */
void outbox_add_event(Outbox *outbox, const GString *event);

/* No event lands between these two. */
void outbox_begin_array(Outbox *outbox);
void outbox_end_array(Outbox *outbox);

/* Appends the `error` member of a JSON-RPC reply. */
void outbox_write_error(GString *out, const GError *error);

/* Appends a whole reply for a failure that belongs to no request. */
void outbox_write_refusal(GString *out, const GError *error);
