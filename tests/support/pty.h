/* A shell command on a pseudo-terminal of 80x24. */
#pragma once

#include "sandbox.h"

typedef struct {
    int master;
    int slave; /* kept open, to look at its settings */
    GPid pid;
    GString *output; /* all that it has written */
    gsize seen;      /* how much of that has been waited for */
} Pty;

Pty *pty_start(const char *command);
void pty_free(Pty *pty);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pty, pty_free)

void pty_type(Pty *pty, const char *keys);
void pty_resize(Pty *pty, int columns, int rows);

/* Waits for more output that has `text`. */
void pty_await(Pty *pty, const char *text);

/* Waits for a full screen that has `text`, checks that it fits the window, and returns its lines
 * without colour. They last until the next call. */
const char *pty_await_screen(Pty *pty, const char *text);

/* Whether it echoes and reads whole lines, as it did at the start. */
gboolean pty_is_cooked(const Pty *pty);
