#include "lock.h"

#include "failure.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char lock_name[] = "lock";

gboolean lock_take(const Places *places, GError **error)
{
    g_autofree char *path = places_file(places, lock_name);
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

    if (fd < 0)
        return fail(error, FAILURE_FILE, "cannot open %s: %s", path, g_strerror(errno));
    if (fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        const int cause = errno;
        g_autofree char *socket = NULL;

        close(fd);
        if (cause != EAGAIN && cause != EACCES)
            return fail(error, FAILURE_FILE, "cannot lock %s: %s", path, g_strerror(cause));

        const pid_t holder = lock_holder(places, &socket);
        return fail(error, FAILURE_OTHER,
                    "%s already has a daemon (pid %d, socket %s); `gamectl stop` ends it",
                    places->state_dir, (int)holder, socket ? socket : "unknown");
    }

    /* Overwriting needs no new block, and a full disk must not keep the daemon from starting. */
    g_autofree char *record = g_strdup_printf("%d\n%s\n", (int)getpid(), places->socket);
    const gssize written = write(fd, record, strlen(record));
    if (ftruncate(fd, MAX(written, 0)) != 0 || written < 0)
        g_warning("cannot record the pid in %s: %s", path, g_strerror(errno));
    return TRUE;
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

pid_t lock_holder(const Places *places, char **socket)
{
    g_autofree char *path = places_file(places, lock_name);
    struct flock lock = {.l_type = F_WRLCK};
    const int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return 0;

    const gboolean held = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    if (!held || lock.l_pid <= 0)
        return 0;
    if (socket)
        *socket = recorded_socket(path, lock.l_pid);
    return lock.l_pid;
}
