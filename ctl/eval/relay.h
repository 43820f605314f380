/* Passes a bot's standard error on to its log or to ours, up to a limit for all of its processes
 * together. Among several bots, each line that goes to ours has the bot's name before it.
 *
 * The first few words of a process are held back for a moment. If they turn out to be the shell's
 * "not found", they become part of one error instead of coming once from every job. */
#pragma once

#include "terms.h"

typedef struct {
    Player *player;
    int fd;           /* -1 after its end */
    GString *pending; /* what is held back, or the start of a line */
    GString *tail;    /* the last of all that was read */
    gboolean is_holding;
    gint64 release_at; /* the monotonic time at which relay_release() is due */
} Relay;

/* Takes over `fd`, which does not block. */
void relay_open(Relay *relay, Player *player, int fd);

/* Passes on what is held back, and holds back no more. */
void relay_release(Relay *relay);

/* One read. Returns whether it got anything. */
gboolean relay_read(Relay *relay);

/* Reads what is left, and drops what is still held back unless it `releases` that. Returns the last
 * words of the process, which may be empty. */
char *relay_close(Relay *relay, gboolean releases);
