#include "process.h"

#include "common/stdfds.h"

#include <errno.h>
#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    MMAP_THRESHOLD = 256 * 1024,
};

void process_prepare(void)
{
    struct rlimit descriptors;
    sigset_t none;

    stdfds_fill();
    umask(077);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
#ifdef __GLIBC__
    /* A fixed threshold, so that large maps and buffers go back to the system when freed. */
    mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD);
#endif
}

typedef struct {
    char *path;
    ino_t inode;
    GMainLoop *loop;
} Lifeline;

static gboolean on_file_changed(int fd, G_GNUC_UNUSED GIOCondition condition, gpointer data)
{
    const Lifeline *lifeline = data;
    char events[4096];
    struct stat file;

    if (read(fd, events, sizeof events) > 0 &&
        (stat(lifeline->path, &file) != 0 || file.st_ino != lifeline->inode)) {
        g_warning("%s was deleted", lifeline->path);
        g_main_loop_quit(lifeline->loop);
    }
    return G_SOURCE_CONTINUE;
}

/* A file that is open is not gone when it is deleted; only its count of links changes. */
void process_quit_without(const char *path, GMainLoop *loop)
{
    const int fd = inotify_init1(IN_CLOEXEC | IN_NONBLOCK);
    struct stat file;

    if (fd < 0 || inotify_add_watch(fd, path, IN_ATTRIB) < 0 || stat(path, &file) != 0)
        return;

    const Lifeline lifeline = {.path = g_strdup(path), .inode = file.st_ino, .loop = loop};
    g_unix_fd_add(fd, G_IO_IN, on_file_changed, g_memdup2(&lifeline, sizeof lifeline));
}

void process_notify(const char *state)
{
    const char *path = g_getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};

    if (!path ||
        g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path)
        return;
    if (path[0] == '@')
        address.sun_path[0] = '\0';

    const socklen_t size = offsetof(struct sockaddr_un, sun_path) + strlen(path);
    const int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (sendto(fd, state, strlen(state), 0, (const struct sockaddr *)&address, size) < 0)
        g_warning("cannot tell NOTIFY_SOCKET %s: %s", state, g_strerror(errno));
    close(fd);
}
