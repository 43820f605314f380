/* A shell command's processes, all of which end when eval says so, or dies. The program in
 * ctl/keeper sees to that. */
#pragma once

#include <glib.h>

/* Starts as zero. */
typedef struct {
    GPid pid; /* 0 while it is not running */
    /* The command's standard streams. They do not block, and are the caller's to close. */
    int input;
    int output;
    int errors;
    int lifeline;     /* is readable once every process has gone */
    char shortage;    /* KEEPER_STARVED, KEEPER_CRAMPED or 0, once it has stopped */
    long peak_memory; /* KiB; that of the largest process, once it has stopped */
} Keeper;

/* Returns once the command runs. The keeper's arguments are `launch` and then `room`, which may be
 * NULL; see keeper/contract.h. */
gboolean keeper_start(Keeper *keeper, char *const *launch, char *const *room, GError **error);

/* Whether a program can run in the room. */
gboolean keeper_try(char *const *room, GError **error);

/* Returns once every process has gone, with the command's exit status as a shell would give it. */
int keeper_stop(Keeper *keeper);

/* Ends the processes of all keepers, whatever their threads are doing, and starts no more. */
void keeper_end_all(void);
gboolean keeper_all_have_ended(void);
