#include "lock.h"

#include "failure.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    /* This is shorter than a daemon's start, so a client in a loop cannot keep winning the lock. */
    EVICTING_MICROSECONDS = 500,
    WAITING_MICROSECONDS = 20000,
    EVICTION_SECONDS = 30,
};

/* The length of the locked range is the holder's kind, so both are learned in one step. */
typedef enum {
    HOLDER_DAEMON, /* the whole file */
    HOLDER_MAINTENANCE,
} HolderKind;

static const char lock_name[] = "lock";

static gboolean try_lock(int fd, HolderKind kind)
{
    return fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK, .l_len = kind}) == 0;
}

static pid_t find_holder(int fd, HolderKind *kind)
{
    struct flock lock = {.l_type = F_WRLCK};

    if (fcntl(fd, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK || lock.l_pid <= 0)
        return 0;
    *kind = (HolderKind)lock.l_len;
    return lock.l_pid;
}

/* SIGCONT goes first, since it can hang a process that is ending under a leak checker. */
gboolean lock_signal_holder(pid_t holder)
{
    return (kill(holder, SIGCONT) == 0 && kill(holder, SIGTERM) == 0) || errno == ESRCH;
}

static gboolean explain_holder(const Places *places, GError **error)
{
    g_autofree char *socket = NULL;
    const pid_t holder = lock_holder(places, &socket);

    return fail(error, FAILURE_OTHER,
                "%s already has a daemon (pid %d, socket %s); `gamectl stop` ends it",
                places->state_dir, (int)holder, socket ? socket : "unknown");
}

static gboolean wait_for_lock(const Places *places, int fd, HolderKind kind, LockManner manner,
                              GError **error)
{
    pid_t evicted = 0;
    gint64 deadline = 0;

    while (!try_lock(fd, kind)) {
        HolderKind holder_kind = HOLDER_DAEMON;

        if (errno != EAGAIN && errno != EACCES)
            return fail(error, FAILURE_FILE, "cannot lock %s/%s: %s", places->state_dir, lock_name,
                        g_strerror(errno));

        const pid_t holder = find_holder(fd, &holder_kind);
        if (holder_kind == HOLDER_MAINTENANCE) {
            g_usleep(WAITING_MICROSECONDS);
            continue;
        }
        /* If no holder can be seen, it has just exited, or is in another pid namespace. */
        if (holder == 0 && try_lock(fd, kind))
            break;
        if (manner == LOCK_IF_FREE)
            return explain_holder(places, error);
        if (deadline == 0 || (holder > 0 && holder != evicted))
            deadline = g_get_monotonic_time() + EVICTION_SECONDS * G_TIME_SPAN_SECOND;
        if (holder > 0 && holder != evicted) {
            lock_signal_holder(holder);
            evicted = holder;
        }
        if (g_get_monotonic_time() > deadline)
            return fail(error, FAILURE_NO_DAEMON,
                        "the daemon of %s (pid %d) does not stop; `gamectl stop --force` ends it",
                        places->state_dir, (int)holder);
        g_usleep(EVICTING_MICROSECONDS);
    }
    return TRUE;
}

static gboolean take(const Places *places, HolderKind kind, LockManner manner, GError **error)
{
    g_autofree char *path = places_file(places, lock_name);
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

    if (fd < 0)
        return fail(error, FAILURE_FILE, "cannot open %s: %s", path, g_strerror(errno));
    if (!wait_for_lock(places, fd, kind, manner, error)) {
        close(fd);
        return FALSE;
    }
    if (kind == HOLDER_MAINTENANCE)
        return TRUE;

    /* Overwriting needs no new block, and a full disk must not keep the daemon from starting. */
    g_autofree char *record = g_strdup_printf("%d\n%s\n", (int)getpid(), places->socket);
    const gssize written = write(fd, record, strlen(record));
    if (ftruncate(fd, MAX(written, 0)) != 0 || written < 0)
        g_warning("cannot record the pid in %s: %s", path, g_strerror(errno));
    return TRUE;
}

gboolean lock_take(const Places *places, LockManner manner, GError **error)
{
    return take(places, HOLDER_DAEMON, manner, error);
}

gboolean lock_take_for_maintenance(const Places *places, LockManner manner, GError **error)
{
    return take(places, HOLDER_MAINTENANCE, manner, error);
}

/* The socket in the record, unless an earlier daemon left it. */
static char *recorded_socket(const char *path, pid_t holder)
{
    g_autofree char *prefix = g_strdup_printf("%d\n", (int)holder);
    g_autofree char *record = NULL;

    if (!g_file_get_contents(path, &record, NULL, NULL) || !g_str_has_prefix(record, prefix))
        return g_strdup("");

    const char *socket = record + strlen(prefix);
    return g_strndup(socket, strcspn(socket, "\n"));
}

static pid_t look_at_lock(const char *path, HolderKind *kind)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return 0;

    const pid_t holder = find_holder(fd, kind);
    close(fd);
    return holder;
}

void lock_release(const Places *places)
{
    g_autofree char *path = places_file(places, lock_name);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd >= 0)
        close(fd);
}

pid_t lock_holder(const Places *places, char **socket)
{
    g_autofree char *path = places_file(places, lock_name);
    HolderKind kind = HOLDER_DAEMON;
    const pid_t holder = look_at_lock(path, &kind);

    if (holder > 0 && socket)
        *socket = recorded_socket(path, holder);
    return holder;
}

gboolean lock_is_for_maintenance(const Places *places)
{
    g_autofree char *path = places_file(places, lock_name);
    HolderKind actual = HOLDER_DAEMON;

    return look_at_lock(path, &actual) > 0 && actual == HOLDER_MAINTENANCE;
}
