#include "client.h"

#include "channel.h"
#include "launch.h"

#include "common/failure.h"
#include "common/lock.h"
#include "common/protocol.h"
#include "common/settings.h"
#include "streams/messages.h"

#include <unistd.h>

enum {
    RETRY_MICROSECONDS = 2000,
    MAINTENANCE_MICROSECONDS = 20000,
    MOST_STARTS = 10,
};

/* How long a daemon that is only busy may take to answer `status`. */
#define PULSE_SECONDS 5.0

void client_disconnect(Client *client)
{
    g_clear_pointer(&client->channel, channel_free);
}

/* A socket that was named by itself may be that of any directory's daemon. The lock tells of a
 * directory that `status` cannot spell, and a container may know its directory by another path. */
static gboolean is_wanted_daemon(const Places *places, const json_t *status)
{
    const char *actual = jsontext_get_string(status, "state_dir");

    if (!actual || g_str_equal(actual, places->state_dir))
        return TRUE;
    if (!places->state_dir_is_required &&
        (places->socket_was_named || json_is_true(json_object_get(status, "managed"))))
        return TRUE;
    return places_same(actual, places->state_dir) ||
           lock_holder(places, NULL) == jsontext_get_integer(status, "pid") ||
           (!places->socket_was_named && access(actual, F_OK) != 0);
}

static gboolean check_state_dir(const Places *places, const json_t *status, GError **error)
{
    return is_wanted_daemon(places, status) ||
           fail(error, FAILURE_USAGE, "the daemon on %s keeps its matches in %s, not %s; %s",
                places->socket, jsontext_get_string(status, "state_dir"), places->state_dir,
                places->socket_was_named
                    ? "leave the socket out, or name that directory"
                    : "it was started with another XDG_STATE_HOME or state directory");
}

static void compare_settings(Client *client, const json_t *status)
{
    const char *variable = client->has_compared_settings ? NULL : settings_find_unmet(status);

    client->has_compared_settings = TRUE;
    if (variable)
        message_warn(NOTICE,
                     "%s has no effect on a daemon that is running; put the setting in gamed.conf "
                     "and run `gamectl stop`",
                     variable);
}

gboolean client_await_maintenance(const Client *client)
{
    guint naps = 0;

    while (lock_is_for_maintenance(client->places)) {
        if (++naps == G_USEC_PER_SEC / MAINTENANCE_MICROSECONDS)
            say_waiting();
        g_usleep(MAINTENANCE_MICROSECONDS);
    }
    return naps > 0;
}

static Greeting attempt_connection(Client *client, GError **error)
{
    g_autoptr(json_t) status = NULL;
    const Greeting greeting =
        greet(client->places, client->timeout, &client->channel, &status, error);

    if (greeting != GREETING_ANSWERED)
        return greeting;
    if (!check_state_dir(client->places, status, error)) {
        client_disconnect(client);
        return GREETING_FAILED;
    }
    client->is_other_version =
        g_strcmp0(jsontext_get_string(status, "version"), PACKAGE_VERSION) != 0;
    compare_settings(client, status);
    return GREETING_ANSWERED;
}

static gboolean explain_absence(const Places *places, GError **error)
{
    g_autofree char *socket = NULL;
    const pid_t holder = lock_holder(places, &socket);

    if (holder == 0)
        return fail(error, FAILURE_NO_DAEMON,
                    "no daemon is running on %s; `gamectl start` starts one", places->socket);
    if (lock_is_for_maintenance(places))
        return fail(error, FAILURE_NO_DAEMON,
                    "no daemon is running on %s while pid %d works on the store", places->socket,
                    (int)holder);
    if (*socket && !g_str_equal(socket, places->socket))
        return fail(error, FAILURE_NO_DAEMON,
                    "the daemon of %s (pid %d) listens on %s, not %s; name that with --socket, or "
                    "run `gamectl stop`",
                    places->state_dir, (int)holder, socket, places->socket);
    return fail(error, FAILURE_NO_DAEMON, SOCKET_IS_GONE, (int)holder, places->socket);
}

/* Many first commands may each start a daemon. One gets the lock, and the others give way. */
static gboolean connect_or_start(Client *client, GError **error)
{
    const double changeover = MIN(client->timeout, CHANGEOVER_SECONDS);
    gint64 patience = deadline_after(changeover);
    g_autoptr(GError) start_failure = NULL;
    guint starts = 0;

    if (!places_make_state_dir(client->places, error)) {
        failure_recast(error, FAILURE_NO_DAEMON, "cannot start the daemon: ");
        return FALSE;
    }
    for (;;) {
        const Greeting greeting = attempt_connection(client, error);

        if (greeting != GREETING_NOBODY)
            return greeting == GREETING_ANSWERED;
        if (client_await_maintenance(client)) {
            patience = deadline_after(changeover);
            g_clear_error(&start_failure);
            starts = 0;
        } else if (lock_holder(client->places, NULL) != 0) {
            if (milliseconds_until(patience) == 0)
                return explain_absence(client->places, error);
            g_usleep(RETRY_MICROSECONDS);
        } else if (start_failure) {
            g_propagate_error(error, g_steal_pointer(&start_failure));
            return FALSE;
        } else if (starts++ < MOST_STARTS) {
            /* A restore may stop this daemon, or one that it gives way to, so look again. */
            launch_start(client->gamed, client->places, client->timeout, &start_failure);
            patience = deadline_after(changeover);
        } else {
            return fail(error, FAILURE_NO_DAEMON,
                        "the daemon ended as it started; see %s/gamed.log",
                        client->places->state_dir);
        }
    }
}

/* The lock comes first, since it tells even of a daemon that does not answer. */
gboolean client_locate(Client *client, Wanted wanted, pid_t *holder, GError **error)
{
    Places *places = client->places;
    g_autofree char *socket = NULL;
    g_autoptr(json_t) status = NULL;

    client_disconnect(client);
    if (!places->socket_was_named && !places_check_owner(places, error))
        return FALSE;
    *holder = lock_holder(places, &socket);
    if (*holder > 0 && (!places->socket_was_named || places_same(socket, places->socket)))
        return TRUE;
    *holder = 0;

    const Greeting greeting = greet(places, client->timeout, &client->channel, &status, error);
    if (greeting != GREETING_ANSWERED)
        return greeting == GREETING_NOBODY;
    if (wanted == ITS_OWN_DAEMON && !check_state_dir(places, status, error)) {
        client_disconnect(client);
        return FALSE;
    }

    const char *actual = jsontext_get_string(status, "state_dir");
    if (actual && (places->socket_was_named || access(actual, F_OK) == 0))
        places_set_state_dir(places, actual);
    if (lock_holder(places, NULL) == jsontext_get_integer(status, "pid"))
        *holder = (pid_t)jsontext_get_integer(status, "pid");
    return TRUE;
}

gboolean client_connect(Client *client, GError **error)
{
    const Places *places = client->places;

    if (client->channel)
        return TRUE;
    if (!places->socket)
        return fail(error, FAILURE_NO_DAEMON, "it is not known where the daemon is");
    if (!places->socket_was_named && !places_check_owner(places, error))
        return FALSE;

    const Greeting greeting = attempt_connection(client, error);
    if (greeting != GREETING_NOBODY)
        return greeting == GREETING_ANSWERED;
    return client->may_start ? connect_or_start(client, error) : explain_absence(places, error);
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

/* Any reply will do, even a refusal. */
static gboolean has_pulse(const Client *client)
{
    const double seconds = MIN(client->timeout, PULSE_SECONDS);
    int cause = 0;
    g_autoptr(Channel) second = channel_open(client->places, seconds, &cause);

    return second && channel_send(second, "status", NULL, NULL) && channel_wait(second, seconds) &&
           channel_has_message(second);
}

/* Returns when there is something to read, or the daemon is not merely busy. */
static gboolean wait_for_reply(const Client *client, double seconds)
{
    while (!channel_wait(client->channel, seconds)) {
        if (!has_pulse(client))
            return channel_wait(client->channel, 0);
        seconds = MAX(client->timeout, 1);
    }
    return TRUE;
}

void client_suggest_restart(const Client *client, GError **error)
{
    if (g_error_matches(*error, FAILURE, FAILURE_NO_SUCH_METHOD) ||
        (g_error_matches(*error, FAILURE, FAILURE_USAGE) && client->is_other_version))
        failure_append(error,
                       "; the daemon is of another version, so run `gamectl stop` and try again");
}

json_t *client_receive(Client *client, const char *method, const json_t *params, GError **error)
{
    g_autoptr(GError) failure = NULL;

    if (!client->channel) {
        failure_set(error, FAILURE_NO_DAEMON, "the connection to the daemon was lost");
        return NULL;
    }

    const double seconds = seconds_allowed(client, method, params);
    json_t *result = NULL;
    if (wait_for_reply(client, seconds))
        result = channel_receive(client->channel, 0, &failure);
    else
        channel_explain_silence(seconds, &failure);
    client_suggest_restart(client, &failure);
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
