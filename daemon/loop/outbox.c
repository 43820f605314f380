#include "outbox.h"

#include "common/failure.h"
#include "common/jsontext.h"
#include "common/protocol.h"

#include <errno.h>
#include <sys/socket.h>

#define OUTBOX_LIMIT (8 * MIB)
#define ALL_OUTBOXES_LIMIT (64 * MIB)

enum {
    KEPT_ALLOCATION = 4096,
};

/* One commit copies its events to every watcher, so the total is checked at each copy. */
static struct {
    gsize count;
    gsize bytes;
} all_outboxes;

gsize outbox_footprint(const Outbox *outbox)
{
    return outbox->output->len + outbox->postponed->len;
}

static void recount(Outbox *outbox)
{
    all_outboxes.bytes -= outbox->counted;
    outbox->counted = outbox_footprint(outbox);
    all_outboxes.bytes += outbox->counted;
}

void outbox_init(Outbox *outbox, Task *sender)
{
    *outbox =
        (Outbox){.output = g_string_new(NULL), .postponed = g_string_new(NULL), .sender = sender};
    all_outboxes.count++;
}

void outbox_discard(Outbox *outbox)
{
    text_empty(&outbox->output, KEPT_ALLOCATION);
    text_empty(&outbox->postponed, KEPT_ALLOCATION);
    outbox->sent = 0;
    recount(outbox);
}

void outbox_clear(Outbox *outbox)
{
    outbox_discard(outbox);
    g_string_free(outbox->output, TRUE);
    g_string_free(outbox->postponed, TRUE);
    all_outboxes.count--;
}

gboolean outbox_has_output(const Outbox *outbox)
{
    return outbox->output->len > 0;
}

gboolean outbox_is_full(const Outbox *outbox)
{
    return outbox->output->len - outbox->sent >= OUTBOX_LIMIT;
}

/* When memory is short, the watchers that hold more than the average are dropped. */
static gboolean has_room(const Outbox *outbox, gsize more)
{
    const gsize unread = outbox_footprint(outbox) - outbox->sent;

    return unread < OUTBOX_LIMIT && (all_outboxes.bytes < ALL_OUTBOXES_LIMIT ||
                                     unread + more < all_outboxes.bytes / all_outboxes.count);
}

void outbox_add_events(Outbox *outbox, const GString *events)
{
    task_defer(outbox->sender);
    outbox->is_overflowed |= !has_room(outbox, events->len);
    if (outbox->is_overflowed)
        outbox_discard(outbox);
    else
        text_append(outbox->is_in_array ? outbox->postponed : outbox->output, events->str,
                    events->len);
    recount(outbox);
}

void outbox_end_array(Outbox *outbox)
{
    if (!outbox->is_in_array)
        return;
    outbox->is_in_array = FALSE;
    jsontext_literal(outbox->output, "]\n");
    text_append(outbox->output, outbox->postponed->str, outbox->postponed->len);
    text_empty(&outbox->postponed, KEPT_ALLOCATION);
}

gboolean outbox_send(Outbox *outbox, int fd)
{
    GString *output = outbox->output;
    const gssize length = send(fd, output->str + outbox->sent, output->len - outbox->sent,
                               MSG_NOSIGNAL | MSG_DONTWAIT);

    if (length < 0)
        return errno == EAGAIN || errno == EINTR;
    outbox->sent += length;
    /* Moving the rest after every send would take quadratic time for a long reply. */
    if (outbox->sent >= output->len / 2) {
        g_string_erase(output, 0, (gssize)outbox->sent);
        outbox->sent = 0;
    }
    if (output->len == 0)
        text_empty(&outbox->output, KEPT_ALLOCATION);
    recount(outbox);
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
