#include "child.h"

#include "printing.h"
#include "workermain.h"

#include "common/failure.h"
#include "common/places.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TICK_MILLISECONDS = 20,
    LONGEST_TICK_MICROSECONDS = 200000, /* a longer one means that the daemon itself was paused */
    DYING_MICROSECONDS = 100000,
    REAP_MILLISECONDS = 500,
};

struct Child {
    Engines *engines;
    GPid pid; /* 0 once reaped */
    Activity *activity;
    int statm;
    Printing printing;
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

/* The limits */

static gboolean on_tick(gpointer data)
{
    Child *child = data;
    const Settings *settings = child->engines->settings;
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

char *death_describe(const Death *death, const Settings *settings)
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
        return g_strdup_printf("grew past %zu MiB of memory", settings->plugin_memory / MIB);
    case DEATH_NONSENSE:
        break;
    }
    return g_strdup("spoilt its worker, whose answer made no sense");
}

static void on_exit_of(GPid pid, int status, gpointer data)
{
    Child *child = data;

    kill(-pid, SIGKILL);
    child->pid = 0;
    if (!child->on_death) {
        g_queue_remove(&child->engines->dying, child);
        g_free(child);
        return;
    }
    printing_finish(&child->printing);
    note_death(child, status);

    const Death death = child->death;
    child->on_death(child->data, &death);
}

void child_free(Child *child)
{
    if (child->pid != 0)
        send_kill(child);
    printing_finish(&child->printing);
    g_clear_handle_id(&child->tick, g_source_remove);
    munmap(child->activity, sizeof(Activity));
    if (child->statm >= 0)
        close(child->statm);
    child->on_death = NULL;
    if (child->pid != 0)
        g_queue_push_tail(&child->engines->dying, child);
    else
        g_free(child);
}

void children_reap(Engines *engines)
{
    const gint64 deadline = g_get_monotonic_time() + REAP_MILLISECONDS * G_TIME_SPAN_MILLISECOND;

    while (engines->dying.length > 0) {
        g_autofree Child *child = g_queue_pop_head(&engines->dying);

        g_source_remove(child->watch);
        while (waitpid(child->pid, NULL, WNOHANG) == 0 && g_get_monotonic_time() < deadline)
            g_usleep(G_TIME_SPAN_MILLISECOND / 10);
    }
}

/* Birth */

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
static int spawn(Child *child, const Game *game, int niceness, int socket, int activity,
                 int printing)
{
    const Engines *engines = game->engines;
    g_autofree char *numbers =
        g_strdup_printf("%d %d %d %d %zu %d %d", socket, game->image, activity, niceness,
                        engines->settings->plugin_memory, (int)getpid(), !game->rules);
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
        problem =
            posix_spawn(&child->pid, engines->program, &actions, NULL, (char **)argv, environ);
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
    Child child = {.engines = game->engines, .on_death = on_death, .data = data};

    child.activity = map_activity(&activity);
    const gboolean is_ready = activity >= 0 && child.activity != MAP_FAILED &&
                              socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) == 0 &&
                              pipe2(pipe_ends, O_CLOEXEC) == 0;
    const int problem =
        is_ready ? spawn(&child, game, niceness, sockets[1], activity, pipe_ends[1]) : errno;
    close_if_open(sockets[1]);
    close_if_open(pipe_ends[1]);
    close_if_open(activity);
    if (problem != 0) {
        close_if_open(sockets[0]);
        close_if_open(pipe_ends[0]);
        if (child.activity != MAP_FAILED)
            munmap(child.activity, sizeof(Activity));
        failure_set(error, FAILURE_LIMIT, "cannot start a worker for %s: %s", game_name(game),
                    g_strerror(problem));
        return NULL;
    }

    g_autofree char *statm = places_in_proc(child.pid, "statm");
    Child *started = g_memdup2(&child, sizeof child);
    started->statm = open(statm, O_RDONLY | O_CLOEXEC);
    started->watch = g_child_watch_add(child.pid, on_exit_of, started);
    printing_start(&started->printing, game, pipe_ends[0]);
    g_unix_set_fd_nonblocking(sockets[0], TRUE, NULL);
    *socket = sockets[0];
    return started;
}
