/* `watch`: the match now, and after every change. */
#include "commands.h"

#include "cli/fields.h"
#include "streams/output.h"

#include <poll.h>
#include <unistd.h>

/* FALSE if whoever reads the output has left, as `head` does. */
static gboolean wait_for_event(Channel *channel)
{
    struct pollfd fds[] = {{.fd = channel->fd, .events = POLLIN}, {.fd = STDOUT_FILENO}};

    if (!channel_has_message(channel))
        poll(fds, G_N_ELEMENTS(fds), -1);
    return fds[1].revents == 0;
}

static gboolean show_changes(Context *context, Channel *channel, json_t *first, GError **error)
{
    g_autoptr(json_t) view = json_incref(first);

    for (;;) {
        /* Every view has the field, the first too, so that one template fits them all. */
        if (!json_object_get(view, "move"))
            json_object_set_new(view, "move", json_null());
        if (!command_print(context, view, error) || !output_flush(error))
            return FALSE;
        if (!view_is_playing(view) || !wait_for_event(channel))
            return TRUE;

        /* The event is there already; a pause of this process must not count as the daemon's. */
        g_autoptr(json_t) event = channel_read(channel, G_MAXINT32, error);
        if (!event)
            return FALSE;
        if (g_strcmp0(jsontext_get_string(event, "method"), "changed") != 0)
            return fail(error, FAILURE_NO_SUCH_MATCH, "the match %s was removed",
                        jsontext_get_string(view, "match"));
        json_decref(view);
        view = json_incref(json_object_get(event, "params"));
    }
}

gboolean run_watch(Context *context, GError **error)
{
    json_t *params = command_params(context->invocation, error);
    g_autoptr(json_t) view = params ? client_call(context->client, "watch", params, error) : NULL;

    if (!view)
        return FALSE;

    /* This connection now carries events, so a request for the legend gets one of its own. */
    g_autoptr(Channel) channel = g_steal_pointer(&context->client->channel);
    context->client->may_start = FALSE;
    return show_changes(context, channel, view, error);
}
