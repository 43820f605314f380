/* What waits to be sent to one client: its own replies, and events that it shares with others.
 *
 * A commit that fails rewrites the replies that waited for it, in place. So while one is pending,
 * no event may be added and nothing may be sent. */
#pragma once

#include "loop/loop.h"

/* The first three members go out in this order. */
typedef struct {
    GQueue chunks;    /* events, and the replies that came before them */
    GString *replies; /* are appended here */
    GQueue postponed; /* events that came while an array of replies was half written */

    gsize sent;    /* of the first chunk */
    gsize chunked; /* the bytes still to send in both queues */
    gboolean is_in_array;
    gboolean is_overflowed;    /* a watcher too far behind to be kept */
    gboolean has_failed_reply; /* the last request failed, or its reply was taken back */
    guint watches;             /* how many matches may yet send it events */
    Task *sender;              /* deferred by an event */
} Outbox;

void outbox_init(Outbox *outbox, Task *sender);
void outbox_clear(Outbox *outbox);

/* Whole lines, kept once however many outboxes have yet to send them. Counted by reference. */
typedef struct Chunk Chunk;

Chunk *chunk_new(const char *bytes, gsize length);
void chunk_unref(gpointer chunk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chunk, chunk_unref)

/* The bytes of all the chunks in the process. */
gsize chunks_footprint(void);

/* The memory that is the outbox's alone. */
gsize outbox_footprint(const Outbox *outbox);

/* Whether no more replies should be added until some have been sent. */
gboolean outbox_is_full(const Outbox *outbox);

gboolean outbox_has_output(const Outbox *outbox);

void outbox_add_events(Outbox *outbox, Chunk *events);

/* Sends what the socket takes without waiting. Returns FALSE if the other end has gone. */
gboolean outbox_send(Outbox *outbox, int fd);

/* Forgets what was to be sent. */
void outbox_discard(Outbox *outbox);

/* Appends the `error` member of a JSON-RPC reply. */
void outbox_write_error(GString *out, const GError *error);

/* Appends a whole reply for a failure that belongs to no request. */
void outbox_write_refusal(GString *out, const GError *error);
