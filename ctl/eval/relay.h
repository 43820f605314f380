/* Passes a bot's standard error on to its log or to ours, up to a limit for all of its processes
 * together. Among several bots, each line that goes to ours has the bot's name before it. */
#pragma once

#include "setup.h"

typedef struct {
    Player *player;
    gboolean is_lone;
    int fd;                  /* -1 after its end */
    int log;                 /* or -1 */
    GString *pending;        /* the start of a line */
    GString *tail;           /* the last of all that was read */
    gboolean has_complained; /* of a lack of processes; for the caller to reset */
} Relay;

/* Takes over `fd`, which does not block. Close the relay even if this fails. */
gboolean relay_open(Relay *relay, const Setup *setup, Player *player, int fd, GError **error);

/* One read. Returns whether it got anything. */
gboolean relay_read(Relay *relay);

/* Reads what is left, and returns the last words of the process, which may be empty. If the shell
 * has only said that it could not run the command, that is passed on only if it `is_wanted`. */
char *relay_close(Relay *relay, gboolean is_wanted);
