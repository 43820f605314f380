#include "keeper.h"

#include "common/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not gamectl, so that `killall -9 gamectl` leaves the keepers to clean up. */
#define KEEPER_NAME "bot-keeper"

enum {
    KEEPER_LIFELINE = 3, /* the descriptor */
};

/* A status from waitpid(), as a shell would give it. */
static int exit_status_of(int wait_status)
{
    return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status)
                                  : SHELL_SIGNAL_BASE + WTERMSIG(wait_status);
}

/* In the keeper's own process */

G_NORETURN static void give_up(const char *call)
{
    fprintf(stderr, "%s: %s\n", call, g_strerror(errno));
    _exit(SHELL_CANNOT_EXECUTE);
}

static gboolean is_child(pid_t pid)
{
    siginfo_t ignored;

    return pid > 0 && waitid(P_PID, (id_t)pid, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/* A child's number cannot pass to a stranger before it is reaped. Its group goes with it, which
 * catches a process that forks and exits faster than /proc can be read. */
static gboolean kill_child(pid_t pid)
{
    const pid_t group = getpgid(pid);

    if (group > 1 && getsid(pid) != getsid(0))
        kill(-group, SIGKILL);
    return kill(pid, SIGKILL) == 0;
}

/* Whether any could be killed. */
static gboolean kill_children(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    gboolean has_killed = FALSE;
    const char *name = NULL;

    while (processes && (name = g_dir_read_name(processes))) {
        const pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);

        if (is_child(pid))
            has_killed |= kill_child(pid);
    }
    return has_killed;
}

/* Each death hands this process the next generation, until it has no child that it may kill. */
static void end_descendants(void)
{
    for (;;) {
        const pid_t reaped = waitpid(-1, NULL, WNOHANG);

        if (reaped < 0 || (reaped == 0 && !kill_children()))
            return;
        if (reaped == 0)
            waitpid(-1, NULL, 0);
    }
}

G_NORETURN static void become_command(const char *command)
{
    sigset_t none;

    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    execl("/bin/sh", "/bin/sh", "-c", command, NULL);
    give_up("/bin/sh");
}

/* Reaps all that have ended, and says whether the shell is among them. */
static gboolean reap(pid_t shell, int *status)
{
    pid_t pid = 0;

    do
        pid = waitpid(-1, status, WNOHANG);
    while (pid > 0 && pid != shell);
    return pid == shell;
}

/* Returns the shell's wait status. What a bot signals to its parent is meant for eval. */
static int await_shell(pid_t shell, int signals, pid_t eval)
{
    struct pollfd fds[] = {{.fd = KEEPER_LIFELINE, .events = POLLIN},
                           {.fd = signals, .events = POLLIN}};
    struct signalfd_siginfo caught;
    int status = 0;

    while (poll(fds, G_N_ELEMENTS(fds), -1) < 0 || !fds[0].revents) {
        if (read(signals, &caught, sizeof caught) > 0 && caught.ssi_signo != SIGCHLD)
            kill(eval, (int)caught.ssi_signo);
        if (reap(shell, &status))
            return status;
    }
    if (kill_child(shell))
        waitpid(shell, &status, 0);
    return status;
}

void keeper_main(const char *command)
{
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    const pid_t eval = getppid();
    sigset_t blocked;

    if (fcntl(KEEPER_LIFELINE, F_SETFD, FD_CLOEXEC) != 0)
        give_up("the keeper's lifeline");
    prctl(PR_SET_NAME, KEEPER_NAME);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigemptyset(&blocked);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaddset(&blocked, numbers[i]);
    sigprocmask(SIG_BLOCK, &blocked, NULL);

    const int signals = signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0)
        give_up("signalfd");

    const pid_t shell = fork();
    if (shell < 0)
        give_up("fork");
    if (shell == 0)
        become_command(command);
    /* The standard streams are the command's alone, so that their ends are its doing. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        close(fd);

    const int status = await_shell(shell, signals, eval);
    end_descendants();
    _exit(exit_status_of(status));
}

/* In eval */

/* Signals are the process's, so this list of the running keepers is too. */
static GMutex mutex;
static GSList *running;
static gboolean all_have_ended;

/* Out of reach of the terminal's signals, and of those to eval's process group. */
static void leave_session(G_GNUC_UNUSED gpointer data)
{
    setsid();
}

static gboolean spawn(Keeper *keeper, const char *command, GError **error)
{
    const char *const argv[] = {"/proc/self/exe", KEEPER_NAME, KEEPER_COMMAND, command, NULL};
    const int target = KEEPER_LIFELINE;
    int ends[2];

    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return fail(error, FAILURE_OTHER, "%s", g_strerror(errno));

    const gboolean started = g_spawn_async_with_pipes_and_fds(
        NULL, argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO, leave_session,
        NULL, -1, -1, -1, &ends[1], &target, 1, &keeper->pid, &keeper->input, &keeper->output,
        &keeper->errors, error);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return FALSE;
    }
    keeper->lifeline = ends[0];
    g_unix_set_fd_nonblocking(keeper->input, TRUE, NULL);
    g_unix_set_fd_nonblocking(keeper->output, TRUE, NULL);
    g_unix_set_fd_nonblocking(keeper->errors, TRUE, NULL);
    return TRUE;
}

gboolean keeper_start(Keeper *keeper, const char *command, GError **error)
{
    g_mutex_lock(&mutex);
    const gboolean started = all_have_ended ? fail(error, FAILURE_OTHER, "the run is over")
                                            : spawn(keeper, command, error);
    if (started)
        running = g_slist_prepend(running, keeper);
    g_mutex_unlock(&mutex);
    if (!started)
        failure_recast(error, FAILURE_OTHER, "cannot start a process for a bot: ");
    return started;
}

static void ask_to_end(const Keeper *keeper)
{
    shutdown(keeper->lifeline, SHUT_WR);
    kill(keeper->pid, SIGCONT);
}

static void await_end(const Keeper *keeper)
{
    while (poll(&(struct pollfd){.fd = keeper->lifeline, .events = POLLIN}, 1, -1) < 0)
        continue;
}

int keeper_stop(Keeper *keeper)
{
    int status = 0;

    ask_to_end(keeper);
    await_end(keeper);

    g_mutex_lock(&mutex);
    running = g_slist_remove(running, keeper);
    g_mutex_unlock(&mutex);
    waitpid(keeper->pid, &status, 0);
    close(keeper->lifeline);
    keeper->pid = 0;
    return exit_status_of(status);
}

void keeper_end_all(void)
{
    g_mutex_lock(&mutex);
    all_have_ended = TRUE;
    for (const GSList *link = running; link; link = link->next)
        ask_to_end(link->data);
    for (const GSList *link = running; link; link = link->next)
        await_end(link->data);
    g_mutex_unlock(&mutex);
}

gboolean keeper_all_have_ended(void)
{
    g_mutex_lock(&mutex);
    const gboolean have_ended = all_have_ended;
    g_mutex_unlock(&mutex);
    return have_ended;
}
