/* A notification only says that it is time to ask for the match again: its view is the brief one.
 */
#include "watch.h"

#include "common/failure.h"

void watch_init(Watch *watch, const Client *client)
{
    *watch = (Watch){.client = {.places = client->places,
                                .timeout = client->timeout,
                                .has_compared_settings = TRUE}};
}

void watch_clear(Watch *watch)
{
    client_disconnect(&watch->client);
    g_clear_pointer(&watch->match, g_free);
}

/* Takes over `params`, and sets `error` only if the daemon is lost. */
static void request(Watch *watch, const char *method, json_t *params, GError **error)
{
    g_autoptr(json_t) owned = params;
    gboolean is_waiting = client_send(&watch->client, method, owned, error);

    while (is_waiting) {
        g_autoptr(json_t) message =
            channel_read(watch->client.channel, watch->client.timeout, error);

        is_waiting = message && !json_object_get(message, "id");
    }
}

/* A refusal is no failure: the match may be gone, which the next `show` reports. */
gboolean watch_follow(Watch *watch, const char *match, GError **error)
{
    g_autofree char *old = g_steal_pointer(&watch->match);

    watch->match = g_strdup(match);
    if (!client_connect(&watch->client, error))
        return FALSE;
    if (old && g_strcmp0(old, match) != 0)
        request(watch, "unwatch", json_pack("{ss}", "match", old), error);
    if (match && !*error)
        request(watch, "watch", json_pack("{ss sb}", "match", match, "lasting", TRUE), error);
    return *error == NULL;
}

int watch_fd(const Watch *watch)
{
    return watch->client.channel ? watch->client.channel->fd : -1;
}

gboolean watch_drain(Watch *watch)
{
    g_autoptr(GError) failure = NULL;

    do
        json_decref(channel_read(watch->client.channel, watch->client.timeout, &failure));
    while (!failure && channel_has_message(watch->client.channel));
    if (failure)
        watch_clear(watch);
    return !failure;
}
