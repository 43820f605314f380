/* Passes a bot's standard error on to ours, up to a limit for all of its processes together.
 *
 * The first few words of a process are held back for a moment. If they turn out to be the shell's
 * "not found", they become part of one error instead of coming once from every job. */
#pragma once

#include "terms.h"

typedef struct {
    Player *player;
    int fd;            /* -1 after its end */
    GString *held;     /* NULL once nothing is held back any more */
    gint64 release_at; /* the monotonic time at which relay_release() is due */
} Relay;

/* Takes over `fd`, which does not block. */
void relay_open(Relay *relay, Player *player, int fd);

/* Passes on what is held back, and holds back no more. */
void relay_release(Relay *relay);

/* One read. Returns whether it got anything. */
gboolean relay_read(Relay *relay);

/* Reads what is left. Unless it `releases` the text that is held back, it returns that, or NULL. */
char *relay_close(Relay *relay, gboolean releases);
