/* The commands about the daemon. */
#include "commands.h"

#include "cli/fields.h"
#include "link/stop.h"
#include "streams/messages.h"

static json_t *ask_status(Client *client, gboolean may_start, GError **error)
{
    const gboolean usually = client->may_start;

    client->may_start = may_start;
    json_t *status = client_call(client, "status", NULL, error);
    client->may_start = usually;
    if (jsontext_get_string(status, "damage"))
        message_warn(NOTICE, "cannot use the store: %s", jsontext_get_string(status, "damage"));
    return status;
}

json_t *fetch_start(Context *context, GError **error)
{
    return ask_status(context->client, TRUE, error);
}

json_t *fetch_status(Context *context, GError **error)
{
    return ask_status(context->client, FALSE, error);
}

json_t *fetch_stop(Context *context, GError **error)
{
    const gboolean by_force = invocation_has(context->invocation, OPT_FORCE);
    gboolean was_running = FALSE;

    /* Whoever types the socket means its daemon, which may be too stuck to say whose it is. */
    if (!invocation_has(context->invocation, OPT_SOCKET) &&
        !client_check_socket(context->client, error))
        return NULL;
    if (!stop_daemon(context->client, by_force, &was_running, error))
        return NULL;
    store_fold_log(context->client);
    return json_pack("{sb}", "stopped", was_running);
}

void print_status(G_GNUC_UNUSED Context *context, const json_t *status, GString *out)
{
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach((json_t *)status, key, value) {
        g_string_append_printf(out, "%s: ", key);
        field_append(out, value);
        g_string_append_c(out, '\n');
    }
}

void print_reload(G_GNUC_UNUSED Context *context, const json_t *report, GString *out)
{
    const json_t *plugins = json_object_get(report, "plugins");

    for (gsize i = 0; i < json_array_size(plugins); i++) {
        template_fill(out, "{action}\t{game}\t{file}\t{reason}", json_array_get(plugins, i), NULL);
        g_string_append_c(out, '\n');
    }
}
