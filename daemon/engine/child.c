#include "child.h"

#include "common/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <spawn.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    REAP_MILLISECONDS = 500,
    PIPE_SIZE = 64 * 1024,
    LONGEST_LINE = 500,
    LINES_PER_SECOND = 200,
};

/* Those that have been killed and freed, and not yet reaped. */
static GQueue dying;

/* What it prints */

static void log_line(const Child *child)
{
    Game *game = child->game;
    const gint64 second = g_get_monotonic_time() / G_USEC_PER_SEC;
    const guint count = second == game->printing_second ? game->printed_lines + 1 : 1;

    game->printing_second = second;
    game->printed_lines = count;
    if (count <= LINES_PER_SECOND)
        g_message("%s printed: %s", game->name, child->line->str);
    else if (count == LINES_PER_SECOND + 1)
        g_warning("%s prints over %d lines a second; the rest are left out", game->name,
                  LINES_PER_SECOND);
    g_string_truncate(child->line, 0);
}

static void read_pipe(gpointer data, G_GNUC_UNUSED guint32 events)
{
    Child *child = data;
    char chunk[PIPE_SIZE];
    const gssize length = read(child->pipe.fd, chunk, sizeof chunk);

    if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR))
        fd_watch_stop(&child->pipe);
    child->game->printed_bytes += MAX(length, 0);
    for (gssize i = 0; i < length; i++) {
        if (chunk[i] != '\n' && chunk[i] != '\0')
            g_string_append_c(child->line, chunk[i]);
        if ((chunk[i] == '\n' && child->line->len > 0) || child->line->len == LONGEST_LINE)
            log_line(child);
    }
}

/* Death */

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

void child_kill(Child *child, Cause cause)
{
    if (child->cause == CAUSE_UNKNOWN)
        child->cause = cause;
    if (child->death)
        return;
    kill(child->pid, SIGKILL);
    kill(-child->pid, SIGKILL);
}

static char *describe_death(const Child *child, int status)
{
    if (child->cause == CAUSE_MEMORY)
        return g_strdup_printf("grew past %zu MiB of memory",
                               child->game->settings->plugin_memory / MIB);
    if (child->cause == CAUSE_HANG)
        return g_strdup_printf("hangs: no answer in %g seconds", child->seconds);
    if (child->cause == CAUSE_NONSENSE)
        return g_strdup("spoilt its worker, whose answer made no sense");
    if (WIFEXITED(status))
        return g_strdup_printf("called exit() with status %d", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL)
        return g_strdup("was killed from outside, perhaps for want of memory");
    return g_strdup_printf("crashed %s(%s)",
                           child->cause == CAUSE_STACK ? "with a stack overflow " : "",
                           g_strsignal(WTERMSIG(status)));
}

char *child_explain_death(const Child *child)
{
    const Callback callback = child->activity->callback;
    const char *remedy = child->cause == CAUSE_MEMORY ? "; GAMED_PLUGIN_MEMORY allows more" : "";

    if (child->cause == CAUSE_HANG)
        remedy = "; GAMED_PLUGIN_TIMEOUT allows more time";
    if (callback == IN_LOAD)
        return g_strdup_printf("while loading, it %s%s", child->death, remedy);
    if (!callback_name(callback))
        return g_strdup_printf("its worker %s%s", child->death, remedy);
    return g_strdup_printf("in %s(), it %s%s", callback_name(callback), child->death, remedy);
}

static void on_exit_of(GPid pid, int status, gpointer data)
{
    Child *child = data;

    kill(-pid, SIGKILL);
    if (g_queue_remove(&dying, child)) {
        g_free(child);
        return;
    }
    if (child->cause == CAUSE_UNKNOWN)
        child->cause = child->activity->cause;
    child->death = describe_death(child, status);
    task_wake(child->owner);
}

void child_free(Child *child)
{
    child_kill(child, CAUSE_UNKNOWN);
    read_pipe(child, 0);
    if (child->line->len > 0)
        log_line(child);
    g_string_free(child->line, TRUE);
    fd_watch_stop(&child->pipe);
    close(child->pipe.fd);
    close(child->socket);
    munmap(child->activity, sizeof(Activity));
    if (child->death) {
        g_free(child->death);
        g_free(child);
    } else {
        g_queue_push_tail(&dying, child);
    }
}

void children_reap(void)
{
    const gint64 deadline = g_get_monotonic_time() + REAP_MILLISECONDS * G_TIME_SPAN_MILLISECOND;

    while (dying.length > 0) {
        g_autofree Child *child = g_queue_pop_head(&dying);

        g_source_remove(child->watch);
        while (waitpid(child->pid, NULL, WNOHANG) == 0 && g_get_monotonic_time() < deadline)
            g_usleep(G_TIME_SPAN_MILLISECOND / 10);
    }
}

/* Birth */

/* The path goes through a descriptor, since under valgrind /proc/self/exe opens as gamed but runs
 * as valgrind. */
const char *child_own_program(void)
{
    static char path[32] = "/proc/self/exe";
    static int kept = -1;

    if (kept < 0 && (kept = open(path, O_RDONLY | O_CLOEXEC)) >= 0)
        g_snprintf(path, sizeof path, "/proc/self/fd/%d", kept);
    return path;
}

/* GLib's spawn aborts, or loses the child, when descriptors are short. The worker is told the
 * numbers that its descriptors have here, since moving one could overwrite another. */
static int spawn(Child *child, int niceness, int socket, int activity, int printing)
{
    const Game *game = child->game;
    g_autofree char *numbers =
        g_strdup_printf("%d %d %d %d %zu %d %d", socket, game->image, activity, niceness,
                        game->settings->plugin_memory, (int)getpid(), !game->rules);
    const char *const argv[] = {"gamed", WORKER_OPTION, game->path, numbers, NULL};
    const int inherited[] = {socket, game->image, activity};
    posix_spawn_file_actions_t actions;
    int problem = 0;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, printing, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, printing, STDERR_FILENO);
    for (guint i = 0; problem == 0 && i < G_N_ELEMENTS(inherited); i++)
        problem = posix_spawn_file_actions_adddup2(&actions, inherited[i], inherited[i]);
    if (problem == 0)
        problem = posix_spawn(&child->pid, game->program, &actions, NULL, (char **)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    return problem;
}

/* Under `ulimit -f 0` the file stays empty. Faults are then told with less detail. */
static Activity *map_activity(int fd)
{
    if (fd < 0)
        return MAP_FAILED;
    return mmap(NULL, sizeof(Activity), PROT_READ,
                ftruncate(fd, sizeof(Activity)) == 0 ? MAP_SHARED : MAP_SHARED | MAP_ANONYMOUS, fd,
                0);
}

Child *child_spawn(Game *game, int niceness, Task *owner, GError **error)
{
    int sockets[2] = {-1, -1};
    int pipe_ends[2] = {-1, -1};
    const int activity = memfd_create("activity", MFD_CLOEXEC);
    g_autofree Child *child = g_new(Child, 1);

    *child = (Child){.game = game, .owner = owner, .activity = map_activity(activity)};

    const gboolean is_ready = child->activity != MAP_FAILED &&
                              socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
                              pipe2(pipe_ends, O_CLOEXEC) == 0;
    const int problem =
        is_ready ? spawn(child, niceness, sockets[1], activity, pipe_ends[1]) : errno;
    close_if_open(sockets[1]);
    close_if_open(pipe_ends[1]);
    close_if_open(activity);
    if (problem != 0) {
        close_if_open(sockets[0]);
        close_if_open(pipe_ends[0]);
        if (child->activity != MAP_FAILED)
            munmap(child->activity, sizeof(Activity));
        failure_set(error, FAILURE_LIMIT, "cannot start a worker for %s: %s", game->name,
                    g_strerror(problem));
        return NULL;
    }
    child->socket = sockets[0];
    child->watch = g_child_watch_add(child->pid, on_exit_of, child);
    child->pipe = (FdWatch){.fd = pipe_ends[0], .on_event = read_pipe, .data = child};
    child->line = g_string_new(NULL);
    g_unix_set_fd_nonblocking(sockets[0], TRUE, NULL);
    g_unix_set_fd_nonblocking(pipe_ends[0], TRUE, NULL);
    fd_watch_set(&child->pipe, EPOLLIN);
    return g_steal_pointer(&child);
}
