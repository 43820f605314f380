#include "outbox.h"

#include "common/failure.h"
#include "common/jsontext.h"
#include "common/protocol.h"

#define OUTBOX_LIMIT (8 * MIB)

enum {
    KEPT_ALLOCATION = 4096,
};

void outbox_init(Outbox *outbox, void (*wake)(gpointer data), gpointer wake_data)
{
    *outbox = (Outbox){.bytes = g_string_new(NULL), .wake = wake, .wake_data = wake_data};
}

void outbox_clear(Outbox *outbox)
{
    g_string_free(outbox->bytes, TRUE);
    if (outbox->postponed)
        g_string_free(outbox->postponed, TRUE);
}

gsize outbox_size(const Outbox *outbox)
{
    return outbox->bytes->len - outbox->sent + (outbox->postponed ? outbox->postponed->len : 0);
}

gboolean outbox_is_full(const Outbox *outbox)
{
    return outbox->bytes->len - outbox->sent >= OUTBOX_LIMIT;
}

void outbox_consume(Outbox *outbox, gsize length)
{
    GString *bytes = outbox->bytes;

    /* Moving the rest only when it is the smaller part keeps a slow reader's cost linear. */
    outbox->sent += length;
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

void outbox_add_event(Outbox *outbox, const GString *event)
{
    outbox->is_overflowed |= outbox_size(outbox) >= OUTBOX_LIMIT;
    if (!outbox->is_overflowed)
        g_string_append_len(outbox->postponed ? outbox->postponed : outbox->bytes, event->str,
                            (gssize)event->len);
    outbox->wake(outbox->wake_data);
}

void outbox_begin_array(Outbox *outbox)
{
    g_string_append_c(outbox->bytes, '[');
    outbox->postponed = g_string_new(NULL);
}

void outbox_end_array(Outbox *outbox)
{
    g_autoptr(GString) events = g_steal_pointer(&outbox->postponed);

    jsontext_literal(outbox->bytes, "]\n");
    g_string_append_len(outbox->bytes, events->str, (gssize)events->len);
}

void outbox_write_error(GString *out, const GError *error)
{
    g_autofree char *message = failure_message(error);

    g_string_append_printf(out, "\"error\":{\"code\":%d,\"message\":", failure_rpc_code(error));
    jsontext_string(out, message);
    g_string_append_printf(out, ",\"data\":{\"name\":\"%s\"", failure_name(error));
    if (failure_line(error) > 0)
        g_string_append_printf(out, ",\"line\":%u", failure_line(error));
    jsontext_literal(out, "}}");
}

void outbox_write_refusal(GString *out, const GError *error)
{
    jsontext_literal(out, "{\"jsonrpc\":\"2.0\",\"id\":null,");
    outbox_write_error(out, error);
    jsontext_literal(out, "}\n");
}
