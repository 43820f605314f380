#include "child.h"

#include "workermain.h"

#include "common/failure.h"
#include "common/places.h"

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
    TICK_MILLISECONDS = 20,
    LONGEST_TICK_MICROSECONDS = 200000, /* a longer one means that the daemon itself was paused */
    DYING_MICROSECONDS = 100000,
    REAP_MILLISECONDS = 500,
    PIPE_SIZE = 64 * 1024,
    LONGEST_LINE = 500,
    LINES_PER_SECOND = 200,
};

struct Child {
    Game *game;
    GPid pid; /* 0 once reaped */
    Activity *activity;
    int statm;
    FdWatch pipe;  /* its standard output and error */
    GString *line; /* the unfinished one from there; NULL once the pipe is closed */
    guint watch;
    OnDeath on_death; /* NULL once freed */
    gpointer data;

    guint tick;
    gboolean is_busy;
    double solve_seconds;
    guint32 calls; /* in the activity, at the last tick, */
    gint64 last_tick;
    gint64 stuck; /* and for how long that has not changed */

    gint64 given_up; /* when, or 0 */
    gboolean is_killed;
    Death death;
};

/* Those that have been killed and freed, and not yet reaped. */
static GQueue dying;

static void send_kill(const Child *child)
{
    kill(child->pid, SIGKILL);
    kill(-child->pid, SIGKILL);
}

static void child_kill(Child *child, DeathKind kind)
{
    if (child->is_killed || child->pid == 0)
        return;
    child->is_killed = TRUE;
    child->death.kind = kind;
    send_kill(child);
}

/* What it prints */

static void log_line(const Child *child)
{
    Game *game = child->game;
    const guint count = rate_count(&game->printed_lines, G_TIME_SPAN_SECOND);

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

static void close_pipe(Child *child)
{
    if (!child->line)
        return;
    read_pipe(child, 0);
    if (child->line->len > 0)
        log_line(child);
    fd_watch_stop(&child->pipe);
    close(child->pipe.fd);
    g_string_free(g_steal_pointer(&child->line), TRUE);
}

/* The limits */

static gboolean on_tick(gpointer data)
{
    Child *child = data;
    const Settings *settings = child->game->settings;
    const gint64 now = g_get_monotonic_time();
    const guint32 calls = child->activity->calls;

    child->stuck = calls == child->calls
                       ? child->stuck + MIN(now - child->last_tick, LONGEST_TICK_MICROSECONDS)
                       : 0;
    child->calls = calls;
    child->last_tick = now;
    if (!child->is_busy || child->is_killed) {
        child->tick = 0;
        return G_SOURCE_REMOVE;
    }

    const gboolean is_solving = child->activity->callback == IN_SOLVE || calls == 0;
    child->death.seconds = settings->plugin_timeout + (is_solving ? child->solve_seconds : 0);
    if (child->given_up != 0 && now - child->given_up > DYING_MICROSECONDS)
        child_kill(child, DEATH_NONSENSE);
    else if ((double)child->stuck > child->death.seconds * G_USEC_PER_SEC)
        child_kill(child, DEATH_HANG);
    else if (worker_private_bytes(child->statm) > settings->plugin_memory)
        child_kill(child, DEATH_MEMORY);
    return G_SOURCE_CONTINUE;
}

void child_supervise(Child *child, double solve_seconds)
{
    child->solve_seconds = solve_seconds;
    child->is_busy = TRUE;
    if (child->tick == 0) {
        child->last_tick = g_get_monotonic_time();
        child->tick = g_timeout_add(TICK_MILLISECONDS, on_tick, child);
    }
}

void child_give_up(Child *child)
{
    child->given_up = g_get_monotonic_time();
    child_supervise(child, child->solve_seconds);
}

/* The next tick ends itself: most rests are shorter than setting a timer is worth. */
void child_rest(Child *child)
{
    child->is_busy = FALSE;
    child->stuck = 0;
}

/* Death */

static void note_death(Child *child, int status)
{
    Death *death = &child->death;
    const gboolean is_our_doing =
        child->is_killed && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;

    death->number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    death->memory = child->game->settings->plugin_memory;
    death->order = child->activity->order;
    death->turn = child->activity->turn;
    death->callback =
        callback_name(child->activity->callback) ? child->activity->callback : IN_NONE;
    if (child->activity->cause == CAUSE_MEMORY)
        death->kind = DEATH_MEMORY;
    else if (child->activity->cause == CAUSE_STACK)
        death->kind = DEATH_STACK;
    else if (!is_our_doing)
        death->kind = WIFSIGNALED(status) ? DEATH_CRASH : DEATH_EXIT;
}

char *death_describe(const Death *death)
{
    switch (death->kind) {
    case DEATH_CRASH:
        if (death->number == SIGKILL)
            return g_strdup("was killed from outside, perhaps for want of memory");
        return g_strdup_printf("crashed (%s)", g_strsignal(death->number));
    case DEATH_STACK:
        return g_strdup_printf("crashed with a stack overflow (%s)", g_strsignal(death->number));
    case DEATH_EXIT:
        return g_strdup_printf("called exit() with status %d", death->number);
    case DEATH_HANG:
        return g_strdup_printf("hangs: no answer in %g seconds", death->seconds);
    case DEATH_MEMORY:
        return g_strdup_printf("grew past %zu MiB of memory", death->memory / MIB);
    case DEATH_NONSENSE:
        break;
    }
    return g_strdup("spoilt its worker, whose answer made no sense");
}

static char *explain_loading(const Death *death, const char *cause)
{
    if (death->kind == DEATH_HANG)
        return g_strdup("it hangs when it is loaded");
    if (death->kind == DEATH_EXIT)
        return g_strdup("it ends the process when it is loaded");
    if (death->kind == DEATH_CRASH)
        return g_strdup_printf("it crashes when it is loaded (%s)", g_strsignal(death->number));
    return g_strdup_printf("it %s when it was loaded", cause);
}

static const char *remedy_for(const Death *death)
{
    if (death->kind == DEATH_HANG)
        return "; GAMED_PLUGIN_TIMEOUT allows more time";
    return death->kind == DEATH_MEMORY ? "; GAMED_PLUGIN_MEMORY allows more" : "";
}

char *death_explain(const Death *death)
{
    g_autofree char *cause = death_describe(death);

    if (death->callback == IN_LOAD)
        return explain_loading(death, cause);
    if (death->callback == IN_NONE)
        return g_strdup_printf("its worker %s%s", cause, remedy_for(death));
    return g_strdup_printf("in %s(), it %s%s", callback_name(death->callback), cause,
                           remedy_for(death));
}

static void on_exit_of(GPid pid, int status, gpointer data)
{
    Child *child = data;

    kill(-pid, SIGKILL);
    child->pid = 0;
    if (!child->on_death) {
        g_queue_remove(&dying, child);
        g_free(child);
        return;
    }
    close_pipe(child);
    note_death(child, status);

    const Death death = child->death;
    child->on_death(child->data, &death);
}

void child_free(Child *child)
{
    if (child->pid != 0)
        send_kill(child);
    close_pipe(child);
    g_clear_handle_id(&child->tick, g_source_remove);
    munmap(child->activity, sizeof(Activity));
    if (child->statm >= 0)
        close(child->statm);
    child->on_death = NULL;
    if (child->pid != 0)
        g_queue_push_tail(&dying, child);
    else
        g_free(child);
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

/* By a descriptor, since under valgrind /proc/self/exe opens as gamed but runs as valgrind. */
const char *child_own_program(void)
{
    static char path[32] = "/proc/self/exe";
    static int kept = -1;

    if (kept < 0 && (kept = open(path, O_RDONLY | O_CLOEXEC)) >= 0)
        g_snprintf(path, sizeof path, "/proc/self/fd/%d", kept);
    return path;
}

/* Under a limit on file size there may be no room even for this. The worker then has no activity to
 * share, and its faults are told with less detail. */
static Activity *map_activity(int *fd)
{
    *fd = memfd_create("activity", MFD_CLOEXEC);
    if (*fd >= 0 && ftruncate(*fd, sizeof(Activity)) == 0)
        return mmap(NULL, sizeof(Activity), PROT_READ, MAP_SHARED, *fd, 0);
    if (*fd >= 0)
        close(*fd);
    *fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return mmap(NULL, sizeof(Activity), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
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

static void close_if_open(int fd)
{
    if (fd >= 0)
        close(fd);
}

Child *child_spawn(Game *game, int niceness, OnDeath on_death, gpointer data, int *socket,
                   GError **error)
{
    int sockets[2] = {-1, -1};
    int pipe_ends[2] = {-1, -1};
    int activity = -1;
    Child child = {.game = game, .on_death = on_death, .data = data};

    child.activity = map_activity(&activity);
    const gboolean is_ready = activity >= 0 && child.activity != MAP_FAILED &&
                              socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
                              pipe2(pipe_ends, O_CLOEXEC) == 0;
    const int problem =
        is_ready ? spawn(&child, niceness, sockets[1], activity, pipe_ends[1]) : errno;
    close_if_open(sockets[1]);
    close_if_open(pipe_ends[1]);
    close_if_open(activity);
    if (problem != 0) {
        close_if_open(sockets[0]);
        close_if_open(pipe_ends[0]);
        if (child.activity != MAP_FAILED)
            munmap(child.activity, sizeof(Activity));
        failure_set(error, FAILURE_LIMIT, "cannot start a worker for %s: %s", game->name,
                    g_strerror(problem));
        return NULL;
    }

    g_autofree char *statm = places_in_proc(child.pid, "statm");
    Child *started = g_memdup2(&child, sizeof child);
    started->statm = open(statm, O_RDONLY | O_CLOEXEC);
    started->watch = g_child_watch_add(child.pid, on_exit_of, started);
    started->pipe = (FdWatch){.fd = pipe_ends[0], .on_event = read_pipe, .data = started};
    started->line = g_string_new(NULL);
    g_unix_set_fd_nonblocking(pipe_ends[0], TRUE, NULL);
    fd_watch_set(&started->pipe, EPOLLIN);
    g_unix_set_fd_nonblocking(sockets[0], TRUE, NULL);
    *socket = sockets[0];
    return started;
}
