#include "client.h"

#include "launch.h"

#include "common/failure.h"
#include "common/lock.h"
#include "common/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    RETRY_MICROSECONDS = 2000,
};

/* How long a daemon that holds the lock but has no socket may be just starting or stopping. */
#define CHANGEOVER_SECONDS 3.0

typedef enum {
    ATTEMPT_CONNECTED,
    ATTEMPT_NOBODY,
    ATTEMPT_FAILED,
} Attempt;

void client_disconnect(Client *client)
{
    g_clear_pointer(&client->channel, channel_free);
}

static gboolean check_protocol(const json_t *status, GError **error)
{
    const gint64 protocol = jsontext_get_integer(status, "protocol");
    const char *version = jsontext_get_string(status, "version");

    if (protocol != PROTOCOL_VERSION)
        return fail(error, FAILURE_PROTOCOL,
                    "the daemon (version %s) speaks protocol %" G_GINT64_FORMAT
                    ", and this gamectl (version " PACKAGE_VERSION ") protocol %d; run `gamectl "
                    "stop`, and the next command starts a matching daemon",
                    version ? version : "unknown", protocol, PROTOCOL_VERSION);
    return TRUE;
}

/* `status` goes first: it shows the protocol, and that the daemon is not one just dying. */
static Attempt attempt_connection(Client *client, GError **error)
{
    g_autoptr(GError) failure = NULL;
    int cause = 0;
    g_autoptr(Channel) channel = channel_open(client->places, client->timeout, &cause);

    if (!channel && channel_found_nobody(cause))
        return ATTEMPT_NOBODY;
    if (!channel) {
        failure_set(error, FAILURE_NO_DAEMON, "cannot connect to %s: %s", client->places->socket,
                    cause == EAGAIN ? "the daemon does not answer" : g_strerror(cause));
        return ATTEMPT_FAILED;
    }
    channel_send(channel, "status", NULL, NULL);

    g_autoptr(json_t) status = channel_receive(channel, client->timeout, &failure);
    if (status && check_protocol(status, &failure)) {
        client->channel = g_steal_pointer(&channel);
        return ATTEMPT_CONNECTED;
    }
    if (channel->input.ended && g_error_matches(failure, FAILURE, FAILURE_NO_DAEMON))
        return ATTEMPT_NOBODY;
    g_propagate_error(error, g_steal_pointer(&failure));
    return ATTEMPT_FAILED;
}

static gboolean explain_absence(const Places *places, GError **error)
{
    g_autofree char *socket = NULL;
    const pid_t holder = lock_holder(places, &socket);

    if (holder == 0)
        return fail(error, FAILURE_NO_DAEMON,
                    "no daemon is running on %s; `gamectl start` starts one", places->socket);
    if (*socket && !g_str_equal(socket, places->socket))
        return fail(error, FAILURE_NO_DAEMON,
                    "the daemon of %s (pid %d) listens on %s, not %s; name that with --socket, or "
                    "run `gamectl stop`",
                    places->state_dir, (int)holder, socket, places->socket);
    return fail(error, FAILURE_NO_DAEMON,
                "the daemon (pid %d) is running, but its socket %s is gone; run `gamectl stop`, "
                "then try again",
                (int)holder, places->socket);
}

/* Only one of many first commands runs this at a time; the others find its daemon. */
static gboolean connect_or_start(Client *client, GError **error)
{
    const gint64 patience = deadline_after(MIN(client->timeout, CHANGEOVER_SECONDS));
    g_autoptr(GError) start_failure = NULL;
    gboolean has_started = FALSE;

    for (;;) {
        const Attempt attempt = attempt_connection(client, error);

        if (attempt != ATTEMPT_NOBODY)
            return attempt == ATTEMPT_CONNECTED;
        if (lock_holder(client->places, NULL) != 0) {
            if (milliseconds_until(patience) == 0)
                return explain_absence(client->places, error);
            g_usleep(RETRY_MICROSECONDS);
        } else if (!has_started) {
            /* It may fail just because a daemon started otherwise won the lock, so look again. */
            launch_start(client->places, client->timeout, &start_failure);
            has_started = TRUE;
        } else if (start_failure) {
            g_propagate_error(error, g_steal_pointer(&start_failure));
            return FALSE;
        } else {
            return fail(error, FAILURE_NO_DAEMON,
                        "the daemon ended as it started; see %s/gamed.log",
                        client->places->state_dir);
        }
    }
}

/* The directory itself is the lock among starters. Past the timeout it is no longer waited for:
 * the daemon's own lock still keeps out a second one. */
static gboolean start_in_turn(Client *client, GError **error)
{
    const gint64 deadline = deadline_after(client->timeout);

    if (!places_make_dir(client->places->state_dir, error)) {
        failure_recast(error, FAILURE_NO_DAEMON, "cannot start the daemon: ");
        return FALSE;
    }

    const int fd = open(client->places->state_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           lock_holder(client->places, NULL) == 0 && milliseconds_until(deadline) > 0)
        g_usleep(RETRY_MICROSECONDS);

    const gboolean connected = connect_or_start(client, error);
    if (fd >= 0)
        close(fd);
    return connected;
}

gboolean client_connect(Client *client, GError **error)
{
    const Attempt attempt = client->channel ? ATTEMPT_CONNECTED : attempt_connection(client, error);

    if (attempt != ATTEMPT_NOBODY)
        return attempt == ATTEMPT_CONNECTED;
    return client->may_start ? start_in_turn(client, error)
                             : explain_absence(client->places, error);
}

gboolean client_send(Client *client, const char *method, const json_t *params, GError **error)
{
    return client_connect(client, error) && channel_send(client->channel, method, params, error);
}

/* The time that a solver was given does not count against the timeout. */
static double seconds_allowed(const Client *client, const char *method, const json_t *params)
{
    const json_t *time = json_object_get(params, "time");

    if (!g_str_equal(method, "solve"))
        return client->timeout;
    return client->timeout + (time ? json_number_value(time) : DEFAULT_SOLVE_SECONDS);
}

json_t *client_receive(Client *client, const char *method, const json_t *params, GError **error)
{
    g_autoptr(GError) failure = NULL;

    if (!client->channel) {
        failure_set(error, FAILURE_NO_DAEMON, "the connection to the daemon was lost");
        return NULL;
    }

    json_t *result =
        channel_receive(client->channel, seconds_allowed(client, method, params), &failure);
    /* A late reply would be taken for the next request's. */
    if (g_error_matches(failure, FAILURE, FAILURE_NO_DAEMON))
        client_disconnect(client);
    if (failure)
        g_propagate_error(error, g_steal_pointer(&failure));
    return result;
}

json_t *client_call(Client *client, const char *method, json_t *params, GError **error)
{
    g_autoptr(json_t) owned = params;

    return client_send(client, method, owned, error) ? client_receive(client, method, owned, error)
                                                     : NULL;
}
