#include "client.h"

#include "channel.h"
#include "launch.h"

#include "common/failure.h"
#include "common/lock.h"
#include "common/protocol.h"
#include "common/settings.h"
#include "streams/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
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
    if (places->socket_was_named
            ? !places->state_dir_is_required
            : !places->state_dir_was_named && json_is_true(json_object_get(status, "managed")))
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
    g_autoptr(GPtrArray) unmet = g_ptr_array_new_with_free_func(g_free);

    if (client->has_compared_settings)
        return;
    client->has_compared_settings = TRUE;
    settings_find_unmet(status, unmet);
    for (guint i = 0; i < unmet->len; i++)
        message_warn(NOTICE, "%s", (const char *)unmet->pdata[i]);
}

gboolean client_await_maintenance(const Client *client)
{
    guint naps = 0;

    while (lock_is_held_by(client->places, HOLDER_MAINTENANCE)) {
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
    if (lock_is_held_by(places, HOLDER_MAINTENANCE))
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

/* Only one of many first commands runs this at a time; the others find its daemon. */
static gboolean connect_or_start(Client *client, GError **error)
{
    const double changeover = MIN(client->timeout, CHANGEOVER_SECONDS);
    gint64 patience = deadline_after(changeover);
    g_autoptr(GError) start_failure = NULL;
    guint starts = 0;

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

    if (!places_make_state_dir(client->places, error)) {
        failure_recast(error, FAILURE_NO_DAEMON, "cannot start the daemon: ");
        return FALSE;
    }

    managed_warn_of_second_store(client->places);

    const int fd = open(client->places->state_dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           lock_holder(client->places, NULL) == 0 && milliseconds_until(deadline) > 0)
        g_usleep(RETRY_MICROSECONDS);

    const gboolean connected = connect_or_start(client, error);
    if (fd >= 0)
        close(fd);
    return connected;
}

gboolean client_locate(Client *client, Purpose purpose, GError **error)
{
    return places_check_owner(client->places, error) &&
           managed_locate(client->places, purpose, client->timeout, error);
}

gboolean client_check_socket(Client *client, GError **error)
{
    const Places *places = client->places;
    g_autofree char *socket = NULL;

    if (client->channel || !places->socket_was_named || !places->state_dir_is_required ||
        (lock_holder(places, &socket) > 0 && g_str_equal(socket, places->socket)))
        return TRUE;
    return attempt_connection(client, error) != GREETING_FAILED;
}

gboolean client_connect(Client *client, GError **error)
{
    Places *places = client->places;

    if (client->channel)
        return TRUE;
    if (!places->socket)
        return fail(error, FAILURE_NO_DAEMON, "it is not known where the daemon is");
    if (managed_may_be_elsewhere(places) && !client_locate(client, TO_USE, error))
        return FALSE;
    if (!places->socket_was_named && !places_check_owner(places, error))
        return FALSE;

    const Greeting greeting = attempt_connection(client, error);
    if (greeting != GREETING_NOBODY)
        return greeting == GREETING_ANSWERED;
    return client->may_start ? start_in_turn(client, error) : explain_absence(places, error);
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
