#include "background.h"

#include "common/failure.h"
#include "common/stdfds.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>

static int ready_fd = -1;

/* A caller's pipe that stayed open in the daemon would keep the caller waiting for its end. */
static void close_inherited(void)
{
    g_autoptr(GArray) fds = g_array_new(FALSE, FALSE, sizeof(int));
    GDir *dir = g_dir_open("/proc/self/fd", 0, NULL);

    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        const int fd = (int)g_ascii_strtoll(name, NULL, 10);

        if (fd > STDERR_FILENO)
            g_array_append_val(fds, fd);
    }
    g_clear_pointer(&dir, g_dir_close);
    for (guint i = 0; i < fds->len; i++)
        close(g_array_index(fds, int, i));
}

/* Returns the command's exit status. A daemon that fails has already said why. */
static int await_ready(pid_t daemon, int fd, gboolean may_give_way)
{
    char byte = 0;
    int status = 0;

    if (stdfds_read(fd, &byte, 1) == 1)
        return EXIT_SUCCESS;
    waitpid(daemon, &status, 0);

    const gboolean was_stopped = WIFEXITED(status) ? status == 0 : WTERMSIG(status) == SIGTERM;
    if (was_stopped && may_give_way)
        return EXIT_SUCCESS;
    if (!was_stopped && WIFEXITED(status))
        return WEXITSTATUS(status);
    stdfds_printf(STDERR_FILENO, "gamed: it ended before it was ready (%s)\n",
                  g_strsignal(was_stopped ? SIGTERM : WTERMSIG(status)));
    return EXIT_FAILURE;
}

gboolean background_enter(gboolean may_give_way, GError **error)
{
    int ends[2];

    close_inherited();

    const pid_t daemon = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (daemon < 0)
        return fail(error, FAILURE_OTHER, "cannot go into the background: %s", g_strerror(errno));
    if (daemon > 0) {
        close(ends[1]);
        _exit(await_ready(daemon, ends[0], may_give_way));
    }
    ready_fd = ends[1];
    close(ends[0]);
    close(STDIN_FILENO);
    close(STDOUT_FILENO);
    stdfds_fill();
    setsid();
    return TRUE;
}

void background_tell_ready(void)
{
    if (ready_fd < 0)
        return;
    stdfds_write(ready_fd, "\n", 1);
    close(g_steal_fd(&ready_fd));
}
