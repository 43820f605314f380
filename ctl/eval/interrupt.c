#include "interrupt.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>

/* How long a summary that nobody reads may keep a signal from ending the program. */
#define SUMMARY_MICROSECONDS (5UL * G_USEC_PER_SEC)

static const int ending_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

static int caught; /* the signal, or 0 */
static sem_t alarm_bell;
static GThread *listener;

/* A handler rather than a blocked signal, which a daemon that a job starts would inherit. */
static void on_signal(int number)
{
    const int saved = errno;

    g_atomic_int_set(&caught, number);
    sem_post(&alarm_bell);
    errno = saved;
}

gboolean interrupt_has_come(void)
{
    return g_atomic_int_get(&caught) != 0;
}

static void die_if_interrupted(void)
{
    const int number = g_atomic_int_get(&caught);

    if (number == 0)
        return;
    keeper_end_all();
    signal(number, SIG_DFL);
    raise(number);
}

static gpointer await_signal(gpointer run)
{
    while (sem_wait(&alarm_bell) != 0)
        continue;
    if (interrupt_has_come()) {
        run_abandon(run, NULL);
        g_usleep(SUMMARY_MICROSECONDS);
        die_if_interrupted();
    }
    return NULL;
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
    sem_init(&alarm_bell, 0, 0);
    signal(SIGPIPE, SIG_IGN);
    handle_ending_signals(on_signal);
}

void interrupt_watch(Run *run)
{
    listener = g_thread_new("signals", await_signal, run);
}

void interrupt_release(void)
{
    handle_ending_signals(SIG_DFL);
    /* Jobs may still be writing to the bots that this ends. */
    die_if_interrupted();
    signal(SIGPIPE, SIG_DFL);
    sem_post(&alarm_bell);
    g_thread_join(listener);
}
