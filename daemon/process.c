#include "process.h"

#include "common/stdfds.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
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
