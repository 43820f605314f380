#include "interrupt.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>
#include <unistd.h>

enum {
    SUMMARY_SECONDS = 5,
};

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static int caught; /* the signal, or 0 */
static sem_t bell;

gboolean interrupt_has_come(void)
{
    return g_atomic_int_get(&caught) != 0;
}

void interrupt_await(void)
{
    while (sem_wait(&bell) != 0)
        continue;
}

void interrupt_wake(void)
{
    sem_post(&bell);
}

void interrupt_allow_time(void)
{
    if (interrupt_has_come())
        alarm(SUMMARY_SECONDS);
}

static void die_if_interrupted(void)
{
    const int number = g_atomic_int_get(&caught);

    if (number == 0)
        return;
    signal(number, SIG_DFL);
    raise(number);
}

static void on_alarm(G_GNUC_UNUSED int number)
{
    die_if_interrupted();
}

/* A handler rather than a blocked signal, which a daemon that a job starts would inherit. */
static void on_signal(int number)
{
    const int saved = errno;

    if (g_atomic_int_compare_and_exchange(&caught, 0, number)) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);
        interrupt_allow_time();
        interrupt_wake();
    }
    errno = saved;
}

static void handle_ending_signals(void (*handler)(int))
{
    for (gsize i = 0; i < G_N_ELEMENTS(ending_signals); i++) {
        struct sigaction action;

        sigaction(ending_signals[i], NULL, &action);
        if (ending_signals[i] == SIGHUP && action.sa_handler == SIG_IGN)
            continue; /* under nohup */
        action = (struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART};
        sigaction(ending_signals[i], &action, NULL);
    }
}

void interrupt_catch(void)
{
    sem_init(&bell, 0, 0);
    signal(SIGPIPE, SIG_IGN);
    handle_ending_signals(on_signal);
}

void interrupt_release(void)
{
    handle_ending_signals(SIG_DFL);
    /* Jobs may still be writing to the bots that a signal has ended. */
    die_if_interrupted();
    signal(SIGPIPE, SIG_DFL);
}
