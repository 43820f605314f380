/* A worker's process, from outside. It is started, held to its limits of time and memory, and its
 * death is put into words. What it prints goes to the log, a line at a time and without floods. */
#pragma once

#include "job.h"

typedef struct Child Child;

typedef enum {
    DEATH_CRASH,
    DEATH_STACK,
    DEATH_EXIT,
    DEATH_HANG,
    DEATH_MEMORY,
    DEATH_NONSENSE, /* it sent what is no answer */
} DeathKind;

typedef struct {
    DeathKind kind;
    int number;     /* the signal, or the exit status */
    double seconds; /* that it was allowed */
    gsize memory;   /* likewise */
    guint32 order;  /* these are from its activity */
    guint turn;
    Callback callback;
} Death;

/* Called from the main loop. The child is still to be freed. */
typedef void (*OnDeath)(gpointer data, const Death *death);

/* `socket` is set to the caller's end of the way to it, which never blocks. */
Child *child_spawn(Game *game, int niceness, OnDeath on_death, gpointer data, int *socket,
                   GError **error);

/* It has work, so each callback is timed and its memory weighed; solve() gets `solve_seconds` more.
 * Once it rests, nothing wakes the daemon for it. */
void child_supervise(Child *child, double solve_seconds);
void child_rest(Child *child);

/* It has hung up, or talks nonsense. Its death follows; one that is dying already is given a
 * moment, so that it is reported as it died. */
void child_give_up(Child *child);

/* Kills it if need be, and tells nobody. */
void child_free(Child *child);

/* Waits a moment for those that have been freed to be gone. */
void children_reap(void);

/* A path to the very file that this process runs, even once that has been replaced. */
const char *child_own_program(void);

/* "crashed (Aborted)", to follow "it". */
char *death_describe(const Death *death);

/* "in apply(), it crashed (Aborted)", with a remedy if there is one. */
char *death_explain(const Death *death);
