/* gamectl-keeper: runs a bot's command for eval, and adopts every orphan below it, whichever
 * session that has moved to. */
#include "contract.h"
#include "nproc.h"

#include "common/stdfds.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

G_NORETURN static void give_up(const char *call)
{
    stdfds_printf(KEEPER_LIFELINE, "%s: %s", call, g_strerror(errno));
    _exit(SHELL_CANNOT_EXECUTE);
}

/* Nobody listens if eval has been killed, and that must not stop the clearing up. */
static void say(char word)
{
    send(KEEPER_LIFELINE, &word, 1, MSG_NOSIGNAL);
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
    say(KEEPER_STARTED);
    execl("/bin/sh", "/bin/sh", "-c", command, NULL);
    perror("/bin/sh");
    _exit(SHELL_CANNOT_EXECUTE);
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

int main(int argc, char **argv)
{
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    const pid_t eval = getppid();
    sigset_t blocked;

    if (argc != 2 || fcntl(KEEPER_LIFELINE, F_SETFD, FD_CLOEXEC) != 0)
        g_error("this program is run by `gamectl eval`");
    syscall(SYS_close_range, KEEPER_LIFELINE + 1, ~0U, 0);
    prctl(PR_SET_NAME, "bot-keeper");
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
        become_command(argv[1]);
    /* The standard streams are the command's alone, so that their ends are its doing. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        close(fd);

    const int status = await_shell(shell, signals, eval);
    end_descendants();
    if (nproc_is_scarce(nproc_limit()))
        say(KEEPER_STARVED);
    _exit(exit_status_of(status));
}
