/* What a keeper (see keeper.h) does in its own process. */
#pragma once

#include <glib.h>

/* The hidden command of gamectl that leads here. */
#define KEEPER_COMMAND "__keep"

/* Not gamectl, so that `killall -9 gamectl` leaves the keepers to clean up. */
#define KEEPER_NAME "bot-keeper"

enum {
    KEEPER_LIFELINE = 3, /* the descriptor */
};

G_NORETURN void keeper_main(const char *command);

/* A status from waitpid(), as a shell would give it. */
int keeper_exit_status(int wait_status);
