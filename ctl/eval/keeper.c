#include "keeper.h"

#include "client/launch.h"
#include "common/failure.h"
#include "common/stdfds.h"
#include "keeper/contract.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    LONGEST_TROUBLE = 1024,
};

/* Signals are the process's, so this list of the running keepers is too. */
static GMutex mutex;
static GSList *running;
static gboolean all_have_ended;

/* Returns an errno. `ends` become the keeper's descriptors from 0 on. It gets a session of its own,
 * out of reach of the terminal's signals. GLib's spawn would abort if descriptors ran out. */
static int spawn_with(pid_t *pid, const char *program, char *const *argv, const int *ends)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t all;

    posix_spawn_file_actions_init(&actions);
    for (int fd = 0; fd <= KEEPER_LIFELINE; fd++)
        posix_spawn_file_actions_adddup2(&actions, ends[fd], fd);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);

    const int failure = posix_spawn(pid, program, &actions, &attributes, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static gboolean spawn(Keeper *keeper, const char *program, char *const *argv, GError **error)
{
    int *const ours[] = {&keeper->input, &keeper->output, &keeper->errors, &keeper->lifeline};
    int theirs[G_N_ELEMENTS(ours)];
    int ends[2];
    int made = 0;
    pid_t pid = 0;

    while (made <= KEEPER_LIFELINE &&
           (made < KEEPER_LIFELINE
                ? pipe2(ends, O_CLOEXEC)
                : socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)) == 0) {
        *ours[made] = ends[made == STDIN_FILENO];
        theirs[made] = ends[made != STDIN_FILENO];
        g_unix_set_fd_nonblocking(*ours[made], made < KEEPER_LIFELINE, NULL);
        made++;
    }

    const int failure = made <= KEEPER_LIFELINE ? errno : spawn_with(&pid, program, argv, theirs);
    for (int fd = 0; fd < made; fd++) {
        close(theirs[fd]);
        if (failure)
            close(*ours[fd]);
    }
    if (failure)
        return fail(error, FAILURE_OTHER, "%s", g_strerror(failure));
    keeper->pid = pid;
    running = g_slist_prepend(running, keeper);
    return TRUE;
}

/* Closes the streams of a keeper that has stopped. Unless all is well, it fails with the first line
 * of its standard error. */
static gboolean close_streams(const Keeper *keeper, gboolean is_well, GError **error)
{
    char said[LONGEST_TROUBLE] = {0};
    const gboolean has_spoken = read(keeper->errors, said, sizeof said - 1) > 0;
    const char *trouble =
        said + (g_str_has_prefix(said, KEEPER_NAME ": ") ? strlen(KEEPER_NAME ": ") : 0);

    close(keeper->input);
    close(keeper->output);
    close(keeper->errors);
    said[strcspn(said, "\n")] = '\0';
    return is_well || fail(error, FAILURE_OTHER, "%s", has_spoken ? trouble : "its keeper died");
}

static gboolean await_start(Keeper *keeper, GError **error)
{
    char said = 0;

    if (stdfds_read(keeper->lifeline, &said, 1) == 1 && said == KEEPER_STARTED)
        return TRUE;
    keeper_stop(keeper);
    return close_streams(keeper, FALSE, error);
}

gboolean keeper_start(Keeper *keeper, char *const *launch, char *const *room, GError **error)
{
    g_autofree char *program = launch_find_helper("gamectl-keeper", error);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (!program)
        return FALSE;
    g_strv_builder_add(builder, KEEPER_NAME);
    g_strv_builder_addv(builder, (const char **)launch);
    if (room)
        g_strv_builder_addv(builder, (const char **)room);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_mutex_lock(&mutex);
    const gboolean is_spawned = all_have_ended ? fail(error, FAILURE_OTHER, "the run is over")
                                               : spawn(keeper, program, argv, error);
    g_mutex_unlock(&mutex);
    return is_spawned && await_start(keeper, error);
}

static void ask_to_end(const Keeper *keeper)
{
    shutdown(keeper->lifeline, SHUT_WR);
    kill(keeper->pid, SIGCONT);
}

static void await_end(const Keeper *keeper)
{
    while (poll(&(struct pollfd){.fd = keeper->lifeline}, 1, -1) < 0)
        continue;
}

int keeper_stop(Keeper *keeper)
{
    struct rusage usage = {0};
    int status = 0;

    ask_to_end(keeper);
    await_end(keeper);
    if (read(keeper->lifeline, &keeper->shortage, 1) != 1)
        keeper->shortage = 0;

    g_mutex_lock(&mutex);
    running = g_slist_remove(running, keeper);
    g_mutex_unlock(&mutex);
    wait4(keeper->pid, &status, 0, &usage);
    keeper->peak_memory = usage.ru_maxrss;
    close(keeper->lifeline);
    keeper->pid = 0;
    return exit_status_of(status);
}

/* A copy of the shell stands in for a hand-in. */
gboolean keeper_try(char *const *room, GError **error)
{
    const char *const launch[] = {
        "[ -x \"$1\" ] || echo \"no program may run in ${HOME%/*}; set TMPDIR\" >&2; "
        "exec \"$1\" -c :",
        "/bin/sh", "sh", NULL};
    Keeper keeper = {0};

    if (!keeper_start(&keeper, (char *const *)launch, room, error))
        return FALSE;
    await_end(&keeper);
    return close_streams(&keeper, keeper_stop(&keeper) == 0, error);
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
