#include "listener.h"

#include "common/failure.h"
#include "loop/outbox.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum {
    INHERITED_FD = 3,
};

static int new_socket(void)
{
    return socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

/* Only a refused connection shows that a socket is dead, since a paused daemon still accepts or has
 * a full queue. */
static gboolean is_dead(const Places *places)
{
    const int fd = new_socket();
    const gboolean refused =
        connect(fd, (const struct sockaddr *)&places->address, sizeof places->address) != 0 &&
        errno == ECONNREFUSED;

    close(fd);
    return refused;
}

static gboolean clear_path(const Places *places, GError **error)
{
    struct stat file;

    if (lstat(places->socket, &file) != 0)
        return TRUE;
    /* A link is what leave_link() made, if it leads to a socket or to nothing. */
    if (S_ISLNK(file.st_mode) && stat(places->socket, &file) != 0 && unlink(places->socket) == 0)
        return TRUE;
    if (!S_ISSOCK(file.st_mode))
        return fail(error, FAILURE_FILE,
                    "%s exists and is not a socket; move it away, or name another with --socket",
                    places->socket);
    if (!is_dead(places))
        return fail(error, FAILURE_FILE,
                    "another process is listening on %s; stop it, or name another with --socket",
                    places->socket);
    unlink(places->socket);
    return TRUE;
}

/* The variables are meant for one process, and its children may have inherited them. */
gboolean listener_was_passed_sockets(void)
{
    g_autofree char *pid = g_strdup_printf("%d", (int)getpid());

    return g_strcmp0(g_getenv("LISTEN_PID"), pid) == 0 && g_getenv("LISTEN_FDS");
}

static gboolean has_socket_option(int option, int wanted)
{
    int value = 0;
    socklen_t size = sizeof value;

    return getsockopt(INHERITED_FD, SOL_SOCKET, option, &value, &size) == 0 && value == wanted;
}

/* Readies the inherited socket for use, and returns its path; or NULL if it is of another sort. */
static char *claim_inherited(void)
{
    struct sockaddr_un address = {0};
    socklen_t size = sizeof address;

    if (g_strcmp0(g_getenv("LISTEN_FDS"), "1") != 0 || !has_socket_option(SO_TYPE, SOCK_STREAM) ||
        !has_socket_option(SO_ACCEPTCONN, TRUE) ||
        getsockname(INHERITED_FD, (struct sockaddr *)&address, &size) != 0 ||
        address.sun_family != AF_UNIX || address.sun_path[0] != '/' ||
        fcntl(INHERITED_FD, F_SETFD, FD_CLOEXEC) != 0 ||
        fcntl(INHERITED_FD, F_SETFL, O_NONBLOCK) != 0)
        return NULL;
    return g_strndup(address.sun_path, sizeof address.sun_path);
}

gboolean listener_inherit(Places *places, GError **error)
{
    if (!listener_was_passed_sockets())
        return TRUE;

    g_autofree char *path = claim_inherited();
    if (!path)
        return fail(error, FAILURE_USAGE,
                    "LISTEN_FDS must be one listening stream socket with a path, as from one "
                    "ListenStream= with Accept=no");
    places->link = g_strdup(places->socket);
    return places_set_socket(places, path, error);
}

/* Clients know nothing of the manager's socket. The link outlasts the daemon, so that they have the
 * manager start the next one. */
static void leave_link(const Places *places)
{
    g_autofree char *dir = g_path_get_dirname(places->link);
    g_autoptr(GError) error = NULL;
    g_auto(Places) usual = {.address.sun_family = AF_UNIX};

    if (places_same(places->link, places->socket) || !places_set_socket(&usual, places->link, NULL))
        return;
    if (!places_make_dir(dir, &error) || !clear_path(&usual, &error))
        g_warning("%s", error->message);
    else if (symlink(places->socket, places->link) != 0)
        g_warning("cannot link %s to %s: %s", places->link, places->socket, g_strerror(errno));
}

static int open_spare(void)
{
    return open("/dev/null", O_RDONLY | O_CLOEXEC);
}

/* The daemon needs descriptors for the socket, the spare and one client, or it would start and
 * serve nobody. */
static gboolean check_descriptors(GError **error)
{
    const int fds[] = {open_spare(), open_spare(), open_spare()};
    const int cause = errno;
    gboolean has_all = TRUE;

    for (gsize i = 0; i < G_N_ELEMENTS(fds); i++)
        has_all &= fds[i] >= 0 && close(fds[i]) == 0;
    return has_all || fail(error, FAILURE_LIMIT, "cannot listen: %s", g_strerror(cause));
}

gboolean listener_open(Listener *listener, const Places *places, GError **error)
{
    g_autofree char *dir = g_path_get_dirname(places->socket);

    if (!check_descriptors(error))
        return FALSE;
    if (places->link) {
        leave_link(places);
        *listener = (Listener){.fd = INHERITED_FD, .spare_fd = open_spare()};
        return TRUE;
    }
    if (!places_make_dir(dir, error) || !clear_path(places, error))
        return FALSE;

    *listener = (Listener){.path = places->socket, .fd = new_socket()};
    const mode_t mask = umask(0177);
    const gboolean listening = listener->fd >= 0 &&
                               bind(listener->fd, (const struct sockaddr *)&places->address,
                                    sizeof places->address) == 0 &&
                               listen(listener->fd, SOMAXCONN) == 0 &&
                               lstat(places->socket, &listener->file) == 0;
    umask(mask);
    if (!listening)
        return fail(error, FAILURE_FILE, "cannot listen on %s: %s", places->socket,
                    g_strerror(errno));
    listener->spare_fd = open_spare();
    return TRUE;
}

void listener_close(Listener *listener)
{
    struct stat file;

    if (listener->path && lstat(listener->path, &file) == 0 &&
        file.st_ino == listener->file.st_ino && file.st_dev == listener->file.st_dev)
        unlink(listener->path);
    close(listener->fd);
    if (listener->spare_fd >= 0)
        close(listener->spare_fd);
}

static int turn_away(int fd, Failure code, const char *reason)
{
    g_autoptr(GError) error = g_error_new_literal(FAILURE, code, reason);
    g_autoptr(GString) refusal = g_string_new(NULL);

    g_warning("refused a client: %s", reason);
    outbox_write_refusal(refusal, error);
    send(fd, refusal->str, refusal->len, MSG_NOSIGNAL);
    close(fd);
    return ACCEPT_REFUSED;
}

static int accept_client(const Listener *listener)
{
    return accept4(listener->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

void listener_refuse_waiting(const GError *cause)
{
    const Listener listener = {.fd = INHERITED_FD};
    g_autofree char *path = listener_was_passed_sockets() ? claim_inherited() : NULL;
    g_autofree char *reason = g_strconcat("cannot start the daemon: ", cause->message, NULL);
    const int fd = path ? accept_client(&listener) : -1;

    /* Only the first client is refused, since the cause may be mended before the next one's
     * turn. */
    if (fd >= 0)
        turn_away(fd, FAILURE_NO_DAEMON, reason);
}

static int turn_away_with_spare(Listener *listener)
{
    if (listener->spare_fd >= 0)
        close(listener->spare_fd);

    int result = accept_client(listener);
    if (result >= 0)
        result =
            turn_away(result, FAILURE_LIMIT,
                      "the daemon is at its limit of open descriptors; close some connections");
    else
        result = errno == EAGAIN ? ACCEPT_NONE : ACCEPT_STUCK;
    listener->spare_fd = open_spare();
    return result;
}

/* This asks the kernel, as SO_PEERCRED does, since fakeroot makes geteuid() return 0. */
static uid_t true_uid(void)
{
#ifdef SYS_geteuid32
    return (uid_t)syscall(SYS_geteuid32);
#else
    return (uid_t)syscall(SYS_geteuid);
#endif
}

int listener_accept(Listener *listener)
{
    struct ucred peer;
    socklen_t size = sizeof peer;

    if (listener->spare_fd < 0)
        listener->spare_fd = open_spare();

    const int fd = accept_client(listener);
    if (fd < 0 && (errno == EMFILE || errno == ENFILE))
        return turn_away_with_spare(listener);
    if (fd < 0)
        return errno == ENOMEM || errno == ENOBUFS ? ACCEPT_STUCK : ACCEPT_NONE;
    if (getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != true_uid())
        return turn_away(fd, FAILURE_FORBIDDEN, "this daemon serves only the user who started it");
    return fd;
}
