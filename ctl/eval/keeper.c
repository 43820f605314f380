#include "keeper.h"

#include "common/failure.h"
#include "keeper/contract.h"
#include "link/launch.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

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
    g_autofree char *program = launch_find_helper("gamectl-keeper", error);
    const char *const argv[] = {program, "bot-keeper", command, NULL};
    const int target = KEEPER_LIFELINE;
    int ends[2];

    if (!program)
        return FALSE;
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
