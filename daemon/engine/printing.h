/* Passes what a worker prints to the log, a line at a time and without floods. */
#pragma once

#include "parts.h"

typedef struct {
    Game *game;
    FdWatch socket;
    GString *line; /* the unfinished one */
} Printing;

/* Takes over `fd`, which is a pipe from the worker. */
void printing_start(Printing *printing, Game *game, int fd);

/* Logs what is left. Does nothing the second time. */
void printing_finish(Printing *printing);
