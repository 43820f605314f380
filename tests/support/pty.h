/* A shell command on a pseudo-terminal, by default of 80x24. */
#pragma once

#include "emulator.h"
#include "sandbox.h"

#define UP "\033[A"
#define DOWN "\033OB"
#define RIGHT "\033[C"
#define LEFT "\033[D"
#define HOME "\033OH"
#define END "\033OF"
#define F1 "\033OP"
#define F2 "\033OQ"
#define PASTE(text) "\033[200~" text "\033[201~"
#define NORMAL_SCREEN "\033[?1049l"

typedef struct {
    int master;
    int slave; /* kept open, to look at its settings */
    GPid pid;
    GString *output;    /* all that it has written */
    gsize seen;         /* how much of that has been waited for */
    Emulator *emulator; /* which has been fed as much */
} Pty;

/* As sandbox_add_test(), for one that looks at screens. */
void pty_add_test(const char *name, void (*test)(void));

Pty *pty_start(const char *command);
Pty *pty_start_sized(const char *command, int columns, int rows);
void pty_free(Pty *pty);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pty, pty_free)

void pty_type(Pty *pty, const char *keys);
void pty_resize(Pty *pty, int columns, int rows);

/* Waits for more output that has `text`. */
void pty_await(Pty *pty, const char *text);

/* Waits until `play` has drawn a screen that has `text`, and returns its lines. They last until the
 * next call. */
const char *pty_await_screen(Pty *pty, const char *text);

/* Whether it echoes and reads whole lines, as it did at the start. */
gboolean pty_is_cooked(const Pty *pty);

/* pty_type(), then pty_await_screen(). */
const char *pty_press(Pty *pty, const char *keys, const char *expected);

/* Waits for the command to give the terminal back, and to end with that status. */
void pty_assert_restored(Pty *pty, int exit_status);

/* Leaves `play` by Ctrl-D. */
void pty_leave(Pty *pty);

/* `gamectl play oregon` with those options, past its menu. */
Pty *pty_start_oregon(const char *options);

/* Chooses a time zone in which no test runs across midnight. */
void pty_make_it_noon(void);

/* Starts the daemon with tests/plugins/grid.c, built with those flags, among its games. */
void start_with_grid(const char *flags);

#define assert_lacks(text, part)                                                                   \
    do {                                                                                           \
        if (strstr(text, part))                                                                    \
            g_error("%s: '%s' is in: %s", G_STRLOC, part, text);                                   \
    } while (0)

#define assert_matches(text, pattern)                                                              \
    do {                                                                                           \
        if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))                            \
            g_error("%s: nothing matches '%s' in: %s", G_STRLOC, pattern, text);                   \
    } while (0)
