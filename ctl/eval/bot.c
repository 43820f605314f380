#include "bot.h"

#include "link/channel.h"

#include <errno.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LONGEST_ANSWER = 64 * 1024,
};

/* Signals are the process's, so this list of the bots' process groups is too. */
static GMutex groups_mutex;
static GSList *groups;

const char *forfeit_name(Forfeit forfeit)
{
    static const char *const names[FORFEITS] = {
        [FORFEIT_ILLEGAL_MOVE] = "illegal-move",
        [FORFEIT_BOT_EXITED] = "bot-exited",
        [FORFEIT_TIMEOUT] = "timeout",
        [FORFEIT_MAX_TURNS] = "max-turns",
    };

    return names[forfeit];
}

/* This process adopts its bots' orphans, so it can wait until the last of a group has gone. */
static void end_group(GPid group)
{
    kill(-group, SIGKILL);
    while (waitpid(-group, NULL, 0) > 0)
        continue;
}

static void fill_ending_signals(sigset_t *signals)
{
    sigemptyset(signals);
    sigaddset(signals, SIGINT);
    sigaddset(signals, SIGTERM);
    sigaddset(signals, SIGHUP);
    sigaddset(signals, SIGQUIT);
}

/* The mutex is never given back, so no bot starts meanwhile and no forfeit is reported. */
static gpointer await_signal(G_GNUC_UNUSED gpointer data)
{
    sigset_t signals;
    int number = 0;

    fill_ending_signals(&signals);
    do
        sigwait(&signals, &number);
    while (number == SIGHUP && signal(SIGHUP, SIG_IGN) == SIG_IGN); /* under nohup */
    g_mutex_lock(&groups_mutex);
    for (const GSList *link = groups; link; link = link->next)
        end_group(GPOINTER_TO_INT(link->data));
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
    raise(number);
    return NULL;
}

void bot_guard_process(void)
{
    sigset_t signals;

    fill_ending_signals(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    signal(SIGPIPE, SIG_IGN);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    g_thread_unref(g_thread_new("signals", await_signal, NULL));
}

void bot_kill_all(void)
{
    g_mutex_lock(&groups_mutex);
    for (const GSList *link = groups; link; link = link->next)
        kill(-GPOINTER_TO_INT(link->data), SIGKILL);
    g_mutex_unlock(&groups_mutex);
}

static void prepare_child(G_GNUC_UNUSED gpointer data)
{
    sigset_t none;

    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

gboolean bot_start(Bot *bot, const char *command, GError **error)
{
    const char *const argv[] = {"/bin/sh", "-c", command, NULL};

    *bot = (Bot){0};
    g_mutex_lock(&groups_mutex);
    const gboolean started = g_spawn_async_with_pipes(
        NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD, prepare_child, NULL, &bot->pid,
        &bot->to_bot, &bot->from_bot, NULL, error);
    if (started)
        groups = g_slist_prepend(groups, GINT_TO_POINTER(bot->pid));
    g_mutex_unlock(&groups_mutex);
    return started && g_unix_set_fd_nonblocking(bot->to_bot, TRUE, error);
}

/* A bot that does not read, or has answered and left, is judged by its answers alone. */
Forfeit bot_ask(Bot *bot, const GString *line, double seconds, const char **answer)
{
    const gint64 deadline = deadline_after(seconds);
    gsize sent = 0;
    gsize length = 0;

    for (;;) {
        const gssize written =
            sent < line->len ? write(bot->to_bot, line->str + sent, line->len - sent) : 0;

        sent = written < 0 && errno == EPIPE ? line->len : sent + MAX(written, 0);
        *answer = line_buffer_take(&bot->answers, &length);
        if (*answer)
            return strlen(*answer) == length && length <= LONGEST_ANSWER ? FORFEIT_NONE
                                                                         : FORFEIT_ILLEGAL_MOVE;
        if (bot->answers.ended)
            return FORFEIT_BOT_EXITED;
        if (line_buffer_size(&bot->answers) > LONGEST_ANSWER)
            return FORFEIT_ILLEGAL_MOVE;

        struct pollfd fds[] = {{.fd = bot->from_bot, .events = POLLIN},
                               {.fd = sent < line->len ? bot->to_bot : -1, .events = POLLOUT}};
        const int left = milliseconds_until(deadline);
        if (poll(fds, G_N_ELEMENTS(fds), left) == 0 || left == 0)
            return FORFEIT_TIMEOUT;
        if (fds[0].revents)
            line_buffer_fill(&bot->answers, bot->from_bot);
    }
}

void bot_stop(Bot *bot, double grace)
{
    if (bot->pid == 0)
        return;
    close(bot->to_bot);
    poll(&(struct pollfd){.fd = bot->from_bot}, 1, milliseconds_until(deadline_after(grace)));

    g_mutex_lock(&groups_mutex);
    end_group(bot->pid);
    groups = g_slist_remove(groups, GINT_TO_POINTER(bot->pid));
    g_mutex_unlock(&groups_mutex);

    close(bot->from_bot);
    line_buffer_clear(&bot->answers);
    bot->pid = 0;
}
