#include "stop.h"

#include "common/failure.h"
#include "common/lock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    POLL_MICROSECONDS = 2000,
};

/* How long --force lets a daemon go by itself, and how long a killed one may take to vanish. */
#define GRACE_SECONDS 2.0
#define KILLED_SECONDS 30.0

typedef struct {
    double seconds; /* for the daemon to go by itself */
    gboolean by_force;
} Patience;

/* A pidfd also reports a process that has ended but that nobody has reaped. */
static gboolean wait_for_exit(pid_t pid, double seconds)
{
    const gint64 deadline = deadline_after(seconds);
    struct pollfd process = {.fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN};

    if (process.fd >= 0) {
        const gboolean ended = poll(&process, 1, milliseconds_until(deadline)) > 0;

        close(process.fd);
        return ended;
    }
    while (kill(pid, 0) == 0 && milliseconds_until(deadline) > 0)
        g_usleep(POLL_MICROSECONDS);
    return kill(pid, 0) != 0;
}

static gboolean send_signal(pid_t pid, int number, GError **error)
{
    if (kill(pid, number) != 0 && errno != ESRCH)
        return fail(error, FAILURE_FORBIDDEN, "cannot stop the daemon (pid %d): %s", (int)pid,
                    g_strerror(errno));
    return TRUE;
}

/* For a daemon that has had its time. */
static gboolean insist(pid_t pid, const Patience *patience, GError **error)
{
    if (!patience->by_force)
        return fail(error, FAILURE_NO_DAEMON,
                    "the daemon (pid %d) did not stop in %g seconds; `gamectl stop --force` kills "
                    "it, and loses nothing that it has answered",
                    (int)pid, patience->seconds);
    return send_signal(pid, SIGKILL, error) &&
           (wait_for_exit(pid, KILLED_SECONDS) ||
            fail(error, FAILURE_NO_DAEMON,
                 "the daemon (pid %d) outlasts SIGKILL; it may be waiting for a disk", (int)pid));
}

/* A signal needs neither the socket, nor a free descriptor, nor a common protocol. SIGCONT goes
 * first, since it can hang a process that is ending under a leak checker. */
static gboolean stop_by_signal(pid_t pid, const Patience *patience, GError **error)
{
    return send_signal(pid, SIGCONT, error) && send_signal(pid, SIGTERM, error) &&
           (wait_for_exit(pid, patience->seconds) || insist(pid, patience, error));
}

static gboolean is_gamed(pid_t pid)
{
    g_autofree char *link = places_in_proc(pid, "exe");
    g_autofree char *program = g_file_read_link(link, NULL);
    g_autofree char *name = g_path_get_basename(program ? program : "");

    return strstr(name, "gamed") != NULL;
}

/* Every version of the protocol has `stop`. The process that made the socket may be a service
 * manager, which must be neither waited for nor killed. */
static gboolean stop_by_request(Channel *channel, const Patience *patience, GError **error)
{
    const pid_t listener = channel_listener(channel);
    pid_t pid = is_gamed(listener) ? listener : 0;
    g_autoptr(GError) refusal = NULL;

    channel_send(channel, "stop", NULL, NULL);
    if (!channel_wait(channel, patience->seconds)) {
        if (pid > 0)
            return insist(pid, patience, error);
        return fail(error, FAILURE_NO_DAEMON,
                    "the daemon did not answer in %g seconds; `gamectl stop --force` can end it "
                    "once its state directory is named",
                    patience->seconds);
    }

    /* It may hang up as it goes. */
    const gboolean has_replied = channel_has_message(channel);
    g_autoptr(json_t) result = channel_receive(channel, 0, &refusal);
    if (!result && has_replied && !g_error_matches(refusal, FAILURE, FAILURE_NO_DAEMON)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return FALSE;
    }

    const pid_t claimed = (pid_t)jsontext_get_integer(result, "pid");
    if (pid == 0 && listener > 0 && is_gamed(claimed))
        pid = claimed;
    return pid == 0 || wait_for_exit(pid, patience->seconds) || insist(pid, patience, error);
}

static gboolean end_process(const Places *places, const Patience *patience, gboolean *was_running,
                            GError **error)
{
    g_autofree char *socket = NULL;
    const pid_t holder = lock_holder(places, &socket);
    int cause = 0;

    if (holder > 0 && (!places->socket_was_named || g_str_equal(socket, places->socket))) {
        *was_running = TRUE;
        return stop_by_signal(holder, patience, error);
    }

    g_autoptr(Channel) channel = channel_open(places, patience->seconds, &cause);
    *was_running = channel != NULL;
    if (channel)
        return stop_by_request(channel, patience, error);
    if (channel_found_nobody(cause))
        return TRUE;
    return fail(error, FAILURE_NO_DAEMON, "cannot connect to %s: %s", places->socket,
                g_strerror(cause));
}

gboolean stop_daemon(Client *client, gboolean by_force, gboolean *was_running, GError **error)
{
    const Places *places = client->places;
    const Patience patience = {
        .seconds = by_force ? MIN(client->timeout, GRACE_SECONDS) : client->timeout,
        .by_force = by_force,
    };

    client_disconnect(client);
    if (!places->socket_was_named && !client_locate(client, TO_STOP, error))
        return FALSE;
    if (!by_force)
        client_await_maintenance(client);
    return end_process(places, &patience, was_running, error);
}
