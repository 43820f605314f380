/* A worker's process, from outside: starting it, logging what it prints, killing it, and putting
 * its death into words. */
#pragma once

#include "job.h"
#include "workermain.h"

typedef struct {
    int socket; /* to the process; it never blocks */
    Activity *activity;
    Cause cause;    /* for which it was killed, or once it is dead, of which it died */
    double seconds; /* that it was given, if the cause is a hang */
    char *death;    /* NULL, or as in "it crashed (Aborted)" without the "it" */

    /* The module's own. */
    Game *game;
    GPid pid;
    guint watch;
    Task *owner;
    FdWatch pipe;  /* its standard output and error */
    GString *line; /* the unfinished one from there */
} Child;

/* `owner` is woken once the process is dead. */
Child *child_spawn(Game *game, int niceness, Task *owner, GError **error);

void child_kill(Child *child, Cause cause);

/* Kills it if need be, and wakes nobody. */
void child_free(Child *child);

/* Waits a moment for those that have been freed to be gone. */
void children_reap(void);

/* The death with the callback in which it came, and a remedy if there is one. */
char *child_explain_death(const Child *child);

/* A path to the very file that this process runs, even once that has been replaced. */
const char *child_own_program(void);
