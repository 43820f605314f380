#include "outbox.h"

#include "common/failure.h"
#include "common/jsontext.h"
#include "common/protocol.h"

#define OUTBOX_LIMIT (8 * MIB)

enum {
    KEPT_ALLOCATION = 4096,
    BYTES_PER_SLICE = 64, /* with its link */
};

void outbox_init(Outbox *outbox, Waker waker)
{
    *outbox = (Outbox){.bytes = g_string_new(NULL), .waker = waker};
}

static void slice_free(gpointer slice)
{
    slice_clear(slice);
    g_free(slice);
}

void outbox_clear(Outbox *outbox)
{
    g_queue_clear_full(&outbox->slices, slice_free);
    g_string_free(outbox->bytes, TRUE);
    g_queue_clear_full(&outbox->postponed, slice_free);
}

gsize outbox_size(const Outbox *outbox)
{
    return outbox->sliced_bytes + outbox->bytes->len - outbox->sent;
}

gsize outbox_footprint(const Outbox *outbox)
{
    return outbox->bytes->len +
           (gsize)(outbox->slices.length + outbox->postponed.length) * BYTES_PER_SLICE;
}

/* Postponed events cannot go until their array is whole, and must go before any later reply. */
gboolean outbox_is_full(const Outbox *outbox)
{
    if (outbox->postponed.length > 0 && !outbox->is_in_array)
        return TRUE;
    return outbox_size(outbox) >= OUTBOX_LIMIT && outbox_has_output(outbox);
}

static void push(Outbox *outbox, GQueue *queue, Slice slice)
{
    outbox->sliced_bytes += slice.end - slice.start;
    g_queue_push_tail(queue, g_memdup2(&slice, sizeof slice));
}

static void slice_replies(Outbox *outbox)
{
    if (outbox->bytes->len > 0) {
        push(outbox, &outbox->slices, slice_new(outbox->bytes, outbox->sent));
        outbox->bytes = g_string_new(NULL);
        outbox->sent = 0;
    }
}

void outbox_take(Outbox *outbox, GString *text)
{
    slice_replies(outbox);
    push(outbox, &outbox->slices, slice_new(text, 0));
}

/* Turns the replies and the postponed events into slices, so that another can follow them. */
static void close_replies(Outbox *outbox)
{
    slice_replies(outbox);
    while (outbox->postponed.length > 0)
        g_queue_push_tail(&outbox->slices, g_queue_pop_head(&outbox->postponed));
}

void outbox_add_events(Outbox *outbox, const Slice *events)
{
    GQueue *queue = outbox->is_in_array ? &outbox->postponed : &outbox->slices;

    waker_wake(&outbox->waker);
    outbox->is_overflowed |= outbox_size(outbox) >= OUTBOX_LIMIT;
    if (outbox->is_overflowed)
        return;
    if (!outbox->is_in_array)
        close_replies(outbox);

    Slice *last = queue->tail ? queue->tail->data : NULL;
    if (last && last->block == events->block && last->end == events->start) {
        last->end = events->end;
        outbox->sliced_bytes += events->end - events->start;
    } else {
        push(outbox, queue, slice_copy(events));
    }
}

void outbox_begin_array(Outbox *outbox)
{
    g_string_append_c(outbox->bytes, '[');
    outbox->is_in_array = TRUE;
}

void outbox_end_array(Outbox *outbox)
{
    jsontext_literal(outbox->bytes, "]\n");
    outbox->is_in_array = FALSE;
}

gboolean outbox_has_output(const Outbox *outbox)
{
    return outbox->bytes->len > 0 || outbox->slices.length > 0;
}

guint outbox_peek(Outbox *outbox, struct iovec *vectors, guint most)
{
    guint count = 0;

    if (outbox->postponed.length > 0 && !outbox->is_in_array)
        close_replies(outbox);
    for (const GList *link = outbox->slices.head; link && count < most; link = link->next) {
        const Slice *slice = link->data;

        vectors[count++] = (struct iovec){(char *)slice_bytes(slice), slice->end - slice->start};
    }
    if (count < most && outbox->bytes->len > 0)
        vectors[count++] =
            (struct iovec){outbox->bytes->str + outbox->sent, outbox->bytes->len - outbox->sent};
    return count;
}

static void consume_replies(Outbox *outbox, gsize length)
{
    GString *bytes = outbox->bytes;

    /* Moving the rest only when it is the smaller part keeps a slow reader's cost linear. */
    outbox->sent = MIN(outbox->sent + length, bytes->len);
    if (outbox->sent < bytes->len - outbox->sent)
        return;
    if (bytes->allocated_len > KEPT_ALLOCATION) {
        outbox->bytes = g_string_new(bytes->str + outbox->sent);
        g_string_free(bytes, TRUE);
    } else {
        g_string_erase(bytes, 0, (gssize)outbox->sent);
    }
    outbox->sent = 0;
}

void outbox_consume(Outbox *outbox, gsize length)
{
    while (length > 0 && outbox->slices.length > 0) {
        Slice *slice = g_queue_peek_head(&outbox->slices);
        const gsize taken = MIN(length, slice->end - slice->start);

        slice->start += taken;
        outbox->sliced_bytes -= taken;
        length -= taken;
        if (slice->start == slice->end)
            slice_free(g_queue_pop_head(&outbox->slices));
    }
    if (length > 0)
        consume_replies(outbox, length);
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
