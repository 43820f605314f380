#include "outbox.h"

#include "common/failure.h"
#include "common/jsontext.h"
#include "common/protocol.h"

#include <errno.h>
#include <sys/socket.h>

#define OUTBOX_LIMIT (8 * MIB)

enum {
    KEPT_ALLOCATION = 4096,
    BYTES_PER_LINK = 32,
    MOST_VECTORS = 256,
};

static gsize bytes_in_chunks;

Chunk *chunk_new(const char *bytes, gsize length)
{
    bytes_in_chunks += length;
    return memcpy(g_rc_box_alloc(length), bytes, length);
}

static void chunk_clear(gpointer chunk)
{
    bytes_in_chunks -= g_rc_box_get_size(chunk);
}

void chunk_unref(gpointer chunk)
{
    g_rc_box_release_full(chunk, chunk_clear);
}

gsize chunks_footprint(void)
{
    return bytes_in_chunks;
}

void outbox_init(Outbox *outbox, Task *sender)
{
    *outbox = (Outbox){.replies = g_string_new(NULL), .sender = sender};
}

void outbox_discard(Outbox *outbox)
{
    g_queue_clear_full(&outbox->chunks, chunk_unref);
    g_string_truncate(outbox->replies, 0);
    g_queue_clear_full(&outbox->postponed, chunk_unref);
    outbox->sent = outbox->chunked = 0;
}

void outbox_clear(Outbox *outbox)
{
    outbox_discard(outbox);
    g_string_free(outbox->replies, TRUE);
}

gsize outbox_footprint(const Outbox *outbox)
{
    return outbox->replies->len +
           (gsize)(outbox->chunks.length + outbox->postponed.length) * BYTES_PER_LINK;
}

static gboolean is_at_limit(const Outbox *outbox)
{
    return outbox->chunked + outbox->replies->len >= OUTBOX_LIMIT;
}

/* Postponed events cannot go until their array is whole, and must go before any later reply. */
static gboolean has_events_due(const Outbox *outbox)
{
    return outbox->postponed.head && !outbox->is_in_array;
}

gboolean outbox_has_output(const Outbox *outbox)
{
    return outbox->replies->len > 0 || outbox->chunks.head || has_events_due(outbox);
}

gboolean outbox_is_full(const Outbox *outbox)
{
    return has_events_due(outbox) || (is_at_limit(outbox) && outbox_has_output(outbox));
}

/* Moves the replies, but for the bytes that are `sent`, and the events that are due to the chunks.
 */
static void close_replies(Outbox *outbox, gsize sent)
{
    const gsize length = outbox->replies->len - sent;

    if (length > 0)
        g_queue_push_tail(&outbox->chunks, chunk_new(outbox->replies->str + sent, length));
    outbox->chunked += length;
    text_empty(&outbox->replies, KEPT_ALLOCATION);
    while (has_events_due(outbox))
        g_queue_push_tail(&outbox->chunks, g_queue_pop_head(&outbox->postponed));
}

void outbox_add_events(Outbox *outbox, Chunk *events)
{
    task_defer(outbox->sender);
    outbox->is_overflowed |= is_at_limit(outbox);
    if (outbox->is_overflowed)
        return;
    g_queue_push_tail(&outbox->postponed, g_rc_box_acquire(events));
    outbox->chunked += g_rc_box_get_size(events);
    close_replies(outbox, 0);
}

static gssize send_chunks(const Outbox *outbox, int fd)
{
    struct iovec vectors[MOST_VECTORS];
    struct msghdr message = {.msg_iov = vectors};
    gsize start = outbox->sent;

    for (const GList *link = outbox->chunks.head; link && message.msg_iovlen < MOST_VECTORS;
         link = link->next, start = 0)
        vectors[message.msg_iovlen++] =
            (struct iovec){(char *)link->data + start, g_rc_box_get_size(link->data) - start};
    return sendmsg(fd, &message, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void forget_chunks(Outbox *outbox, gsize sent)
{
    outbox->chunked -= sent;
    outbox->sent += sent;
    while (outbox->chunks.head && outbox->sent >= g_rc_box_get_size(outbox->chunks.head->data)) {
        g_autoptr(Chunk) chunk = g_queue_pop_head(&outbox->chunks);

        outbox->sent -= g_rc_box_get_size(chunk);
    }
}

gboolean outbox_send(Outbox *outbox, int fd)
{
    const gboolean has_chunks = outbox->chunks.head || has_events_due(outbox);

    if (has_chunks)
        close_replies(outbox, 0);

    const gssize sent = has_chunks ? send_chunks(outbox, fd)
                                   : send(fd, outbox->replies->str, outbox->replies->len,
                                          MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent < 0)
        return errno == EAGAIN || errno == EINTR;
    if (has_chunks)
        forget_chunks(outbox, sent);
    else
        close_replies(outbox, sent);
    return TRUE;
}

static void write_error_data(GString *out, const GError *error)
{
    g_string_append_printf(out, "{\"name\":\"%s\"", failure_name(error));
    if (failure_line(error) > 0)
        g_string_append_printf(out, ",\"line\":%u", failure_line(error));
    if (failure_reason(error)) {
        g_autofree char *reason = text_escaped(failure_reason(error));
        g_autoptr(GString) moves = g_string_new(failure_moves(error));

        jsontext_literal(out, ",\"reason\":");
        jsontext_string(out, reason);
        jsontext_literal(out, ",\"moves\":");
        jsontext_lines(out, moves);
    }
    g_string_append_c(out, '}');
}

void outbox_write_error(GString *out, const GError *error)
{
    g_autofree char *message = failure_message(error);

    g_string_append_printf(out, "\"error\":{\"code\":%d,\"message\":", failure_rpc_code(error));
    jsontext_string(out, message);
    jsontext_literal(out, ",\"data\":");
    write_error_data(out, error);
    g_string_append_c(out, '}');
}

void outbox_write_refusal(GString *out, const GError *error)
{
    jsontext_literal(out, "{\"jsonrpc\":\"2.0\",\"id\":null,");
    outbox_write_error(out, error);
    jsontext_literal(out, "}\n");
}
