/* The commands about the daemon. */
#include "commands.h"

#include "cli/fields.h"
#include "common/lock.h"
#include "streams/messages.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>

enum {
    POLL_MICROSECONDS = 500,
};

/* How long --force lets a daemon go by itself, and how long a killed one may take to vanish. */
#define GRACE_SECONDS 2.0
#define KILLED_SECONDS 30.0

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

static gboolean await_release(const Places *places, pid_t holder, double seconds)
{
    const gint64 deadline = deadline_after(seconds);

    while (lock_holder(places, NULL) == holder) {
        if (milliseconds_until(deadline) == 0)
            return FALSE;
        g_usleep(POLL_MICROSECONDS);
    }
    return TRUE;
}

/* A signal needs neither the socket, nor a free descriptor, nor a common protocol. */
static gboolean stop_holder(const Client *client, pid_t holder, gboolean by_force, GError **error)
{
    if (!lock_signal_holder(holder))
        return fail(error, FAILURE_FORBIDDEN, "cannot stop the daemon (pid %d): %s", (int)holder,
                    g_strerror(errno));
    if (await_release(client->places, holder, client->timeout))
        return TRUE;
    if (!by_force)
        return fail(error, FAILURE_NO_DAEMON,
                    "the daemon (pid %d) did not stop in %g seconds; `gamectl stop --force` kills "
                    "it, and loses nothing that it has answered",
                    (int)holder, client->timeout);
    kill(holder, SIGKILL);
    return await_release(client->places, holder, KILLED_SECONDS) ||
           fail(error, FAILURE_NO_DAEMON,
                "the daemon (pid %d) outlasts SIGKILL; it may be waiting for a disk", (int)holder);
}

/* A daemon whose lock cannot be seen, as one in a container, can only be asked. */
static gboolean ask_to_stop(Client *client, GError **error)
{
    g_autoptr(json_t) result = client_call(client, "stop", NULL, error);

    if (result)
        channel_wait(client->channel, client->timeout);
    return result != NULL;
}

/* Kills a daemon that is too stuck to say where its lock is. Returns FALSE if the process that
 * listens is something else, such as a service manager. */
static gboolean kill_listener(const Places *places)
{
    int cause = 0;
    g_autoptr(Channel) channel = channel_open(places, 0, &cause);
    struct ucred peer = {0};
    socklen_t size = sizeof peer;

    if (!channel || getsockopt(channel->fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
        return FALSE;

    g_autofree char *path = g_strdup_printf("/proc/%d/comm", (int)peer.pid);
    g_autofree char *name = NULL;
    return g_file_get_contents(path, &name, NULL, NULL) && strstr(name, "gamed") &&
           kill(peer.pid, SIGKILL) == 0 && channel_wait(channel, KILLED_SECONDS);
}

static gboolean stop_daemon(Client *client, Wanted wanted, gboolean by_force, gboolean *was_running,
                            GError **error)
{
    g_autoptr(GError) failure = NULL;
    pid_t holder = 0;

    *was_running = TRUE;
    if (client_locate(client, wanted, &holder, &failure)) {
        *was_running = holder > 0 || client->channel;
        return holder > 0 ? stop_holder(client, holder, by_force, error)
                          : !client->channel || ask_to_stop(client, error);
    }
    if (by_force && wanted == ANY_DAEMON && failure->code != FAILURE_FORBIDDEN &&
        kill_listener(client->places))
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

json_t *fetch_stop(Context *context, GError **error)
{
    const Places *places = context->client->places;
    const gboolean by_force = invocation_has(context->invocation, OPT_FORCE);
    /* A script that means a daemon of its own may have inherited GAMED_SOCKET. */
    const gboolean may_be_another = places->socket_was_named && places->state_dir_is_required &&
                                    !invocation_has(context->invocation, OPT_SOCKET);
    g_auto(Client) stopper = {.places = context->client->places,
                              .timeout = context->client->timeout};
    gboolean was_running = FALSE;

    client_disconnect(context->client);
    if (by_force)
        stopper.timeout = MIN(stopper.timeout, GRACE_SECONDS);
    else
        client_await_maintenance(&stopper);
    if (!stop_daemon(&stopper, may_be_another ? ITS_OWN_DAEMON : ANY_DAEMON, by_force, &was_running,
                     error))
        return NULL;
    store_checkpoint(&stopper);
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
