/* gamectl-keeper: runs a bot's command for eval, and adopts every orphan below it, whichever
 * session that has moved to. */
#include "contract.h"
#include "nproc.h"
#include "room.h"

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The places of the arguments. */
enum {
    COMMAND = 1,
    SOURCE,
    PROGRAM,
    MEMORY,
    JOBS,
    SEARCH_PATH,
    READABLE,
};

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

/* `room` and `program` may be NULL. */
G_NORETURN static void become_command(const char *command, const char *program, const Room *room)
{
    sigset_t none;

    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (room)
        room_enter(room);
    say(KEEPER_STARTED);
    execl("/bin/sh", "/bin/sh", "-c", command, "/bin/sh", program, NULL);
    err(SHELL_CANNOT_EXECUTE, "/bin/sh");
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

/* Returns a descriptor on which they can be read. */
static int block_signals(void)
{
    static const int numbers[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    sigset_t blocked;

    sigemptyset(&blocked);
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaddset(&blocked, numbers[i]);
    sigprocmask(SIG_BLOCK, &blocked, NULL);

    const int signals = signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0)
        err(EXIT_FAILURE, "signalfd");
    return signals;
}

/* Returns the command's exit status once all of its processes have gone. */
static int keep(const char *command, const char *program, const Room *room, int signals)
{
    const pid_t eval = getppid();
    const rlim_t limit = room ? room->processes : nproc_limit();
    const pid_t shell = fork();

    if (shell < 0) {
        warn("fork");
        return EXIT_FAILURE;
    }
    if (shell == 0)
        become_command(command, program, room);
    /* The standard streams are the command's alone, so that their ends are its doing. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        close(fd);

    const int status = await_shell(shell, signals, eval);
    end_descendants();
    if (!nproc_leaves(limit, NPROC_PLENTY))
        say(nproc_leaves(limit, NPROC_ENOUGH) ? KEEPER_CRAMPED : KEEPER_STARVED);
    return exit_status_of(status);
}

static gboolean run_tool(const char *const *argv)
{
    pid_t pid = 0;
    int status = 0;
    const int failure = posix_spawnp(&pid, argv[0], NULL, NULL, (char *const *)argv, environ);

    if (failure)
        warnx("%s: %s", argv[0], g_strerror(failure));
    return !failure && waitpid(pid, &status, 0) == pid && status == 0;
}

/* Lets the program run, and rm remove all, whichever modes the files have. */
static gboolean open_up(const char *folder)
{
    return run_tool((const char *[]){"chmod", "-R", "u+rwx", folder, NULL});
}

static int keep_copy(char *const *argv, int signals)
{
    g_autofree char *template = g_build_filename(g_get_tmp_dir(), KEEPER_FOLDER, NULL);
    g_autofree char *folder = g_canonicalize_filename(template, NULL);
    Room room = {.folder = folder};
    int status = EXIT_FAILURE;

    if (argv[MEMORY]) {
        room_drop_rights();
        room.memory = g_ascii_strtoull(argv[MEMORY], NULL, 10);
        room.processes = nproc_limit_for_rooms((guint)g_ascii_strtoull(argv[JOBS], NULL, 10));
        room.path = argv[SEARCH_PATH];
        room.readable = argv + READABLE;
    }
    if (!g_mkdtemp(folder))
        err(EXIT_FAILURE, "cannot make a folder in TMPDIR, %s", g_get_tmp_dir());

    g_autofree char *program = g_build_filename(folder, argv[PROGRAM], NULL);
    g_autofree char *from_inside = g_build_filename(".", argv[PROGRAM], NULL);
    const char *copy = g_file_test(argv[SOURCE], G_FILE_TEST_IS_DIR) ? folder : program;
    if (run_tool((const char *[]){"cp", "-RHT", "--", argv[SOURCE], copy, NULL}) && open_up(folder))
        status = argv[MEMORY] ? keep(argv[COMMAND], from_inside, &room, signals)
                              : keep(argv[COMMAND], program, NULL, signals);
    open_up(folder);
    run_tool((const char *[]){"rm", "-rf", folder, NULL});
    return status;
}

int main(int argc, char **argv)
{
    if ((argc != SOURCE && argc != MEMORY && argc < READABLE) ||
        fcntl(KEEPER_LIFELINE, F_SETFD, FD_CLOEXEC) != 0)
        errx(EXIT_FAILURE, "this program is run by `gamectl eval`");
    syscall(SYS_close_range, KEEPER_LIFELINE + 1, ~0U, 0);
    prctl(PR_SET_NAME, KEEPER_NAME);
    prctl(PR_SET_CHILD_SUBREAPER, 1);

    const int signals = block_signals();
    _exit(argv[SOURCE] ? keep_copy(argv, signals) : keep(argv[COMMAND], NULL, NULL, signals));
}
