#include "launch.h"

#include "common/failure.h"
#include "common/lock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    POLL_MICROSECONDS = 2000,
};

char *launch_find_gamed(void)
{
    g_autofree char *dir = places_program_dir();
    g_autofree char *sibling = g_build_filename(dir, "gamed", NULL);

    return access(sibling, X_OK) == 0 ? g_steal_pointer(&sibling) : g_strdup("gamed");
}

static void detach(G_GNUC_UNUSED gpointer data)
{
    setsid();
}

/* gamed keeps its standard error until it is ready, so the end of it is the signal. */
static gboolean read_to_end(int fd, double seconds, LineBuffer *said)
{
    const gint64 deadline = deadline_after(seconds);
    struct pollfd readable = {.fd = fd, .events = POLLIN};

    while (!said->ended && poll(&readable, 1, milliseconds_until(deadline)) != 0)
        line_buffer_fill(said, fd);
    close(fd);
    return said->ended;
}

gboolean launch_start(const Places *places, double seconds, GError **error)
{
    static const char prefix[] = "gamed: ";
    g_autofree char *gamed = launch_find_gamed();
    const char *const argv[] = {gamed,      "--background", "--state-dir", places->state_dir,
                                "--socket", places->socket, NULL};
    /* A service that calls gamectl must not be told that it is ready, or stopping. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "NOTIFY_SOCKET");
    g_auto(LineBuffer) said = {0};
    int errors = -1;

    /* GLib closes every other descriptor, and forks twice so that the daemon is nobody's child. */
    if (!g_spawn_async_with_pipes(NULL, (char **)argv, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, detach, NULL,
                                  NULL, NULL, NULL, &errors, error)) {
        failure_recast(error, FAILURE_NO_DAEMON, "cannot start the daemon: ");
        return FALSE;
    }
    if (!read_to_end(errors, seconds, &said))
        return fail(error, FAILURE_NO_DAEMON, "the daemon was not ready in %g seconds", seconds);
    if (!said.bytes)
        return TRUE;

    const char *cause = g_strchomp(said.bytes->str);
    return fail(error, FAILURE_NO_DAEMON, "cannot start the daemon: %s",
                g_str_has_prefix(cause, prefix) ? cause + strlen(prefix) : cause);
}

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

static gboolean did_not_stop(pid_t pid, double seconds, GError **error)
{
    return fail(error, FAILURE_NO_DAEMON, "the daemon (pid %d) did not stop in %g seconds",
                (int)pid, seconds);
}

/* Every version of the protocol has `stop`. The daemon hangs up as it goes. */
static gboolean stop_by_request(Channel *channel, double seconds, GError **error)
{
    struct ucred peer = {0};
    socklen_t size = sizeof peer;

    getsockopt(channel->fd, SOL_SOCKET, SO_PEERCRED, &peer, &size);
    channel_send(channel, "stop", NULL, NULL);

    g_autoptr(GError) refusal = NULL;
    g_autoptr(json_t) result = channel_receive(channel, seconds, &refusal);
    if (!result && !g_error_matches(refusal, FAILURE, FAILURE_NO_DAEMON)) {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return FALSE;
    }
    if (peer.pid > 0 && (!(result || channel->input.ended) || !wait_for_exit(peer.pid, seconds)))
        return did_not_stop(peer.pid, seconds, error);
    return TRUE;
}

gboolean launch_stop(const Places *places, double seconds, gboolean *was_running, GError **error)
{
    g_autofree char *socket = NULL;
    const pid_t holder = lock_holder(places, &socket);
    int cause = 0;

    /* A signal needs neither the socket, nor a free descriptor, nor a common protocol. */
    if (holder > 0 && (!places->socket_was_named || g_str_equal(socket, places->socket))) {
        *was_running = TRUE;
        if (kill(holder, SIGTERM) != 0 && errno != ESRCH)
            return fail(error, FAILURE_FORBIDDEN, "cannot stop the daemon (pid %d): %s",
                        (int)holder, g_strerror(errno));
        kill(holder, SIGCONT);
        return wait_for_exit(holder, seconds) || did_not_stop(holder, seconds, error);
    }

    g_autoptr(Channel) channel = channel_open(places, seconds, &cause);
    *was_running = channel != NULL;
    if (channel)
        return stop_by_request(channel, seconds, error);
    if (channel_found_nobody(cause))
        return TRUE;
    return fail(error, FAILURE_NO_DAEMON, "cannot connect to %s: %s", places->socket,
                g_strerror(cause));
}
