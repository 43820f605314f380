/* A temporary directory with a daemon of its own, and the real programs on PATH. */
#pragma once

#include "common/jsontext.h"

#include <string.h>

/* A command that asks the kernel for its version of Landlock. */
#define HAS_LANDLOCK "perl -e 'exit(syscall(444, 0, 0, 1) < 1)'"

enum {
    PATIENCE_SECONDS = 120, /* only a failing test waits this long */
};

/* Makes the directory the working one, and points the environment at it. */
void sandbox_enter(void);

/* Stops the daemon, checks its log for signs of a bug, and removes the directory. */
void sandbox_leave(void);

/* Adds a test that runs between those two. */
void sandbox_add_test(const char *name, void (*test)(void));

/* The same, for a test that only `make check-all` runs. */
void sandbox_add_slow_test(const char *name, void (*test)(void));

/* Skips the test that is running, and returns TRUE, unless the slow ones were asked for. */
gboolean skip_as_slow(void);

/* Paths in the source and the build tree. */
char *source_path(const char *relative);
char *build_path(const char *relative);

/* Runs a shell command, and returns its exit status. `output` (may be NULL) gets both streams. */
int shell(char **output, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Its output, without the final newline. It must succeed. */
char *shell_output(const char *format, ...) G_GNUC_PRINTF(1, 2);
#define shell_ok(...) g_free(shell_output(__VA_ARGS__))

#define assert_output(expected, ...)                                                               \
    do {                                                                                           \
        g_autofree char *output_ = shell_output(__VA_ARGS__);                                      \
        g_assert_cmpstr(output_, ==, expected);                                                    \
    } while (0)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *const whole = (text);                                                          \
        if (!strstr(whole, part))                                                                  \
            g_error("%s: '%s' is not in: %s", G_STRLOC, part, whole);                              \
    } while (0)

/* Starts a command as a child, which dies with the test. Its standard streams are /dev/null but
 * for those asked for. */
GPid child_start(const char *command, int *input, int *output);

/* Its exit status, or 128 and the signal. */
int child_wait(GPid pid);

/* Starts gamed as a child, after the shell's words in `prelude`, and returns once it listens. */
GPid daemon_start(const char *prelude);

/* A figure in /proc/PID/status, such as VmHWM, in KiB. */
gint64 process_kib(GPid pid, const char *field);

/* Whether memory figures mean nothing, because a sanitizer is keeping what is freed. */
gboolean is_sanitized(void);

/* Of the daemon's peak memory, unless that means nothing. */
void assert_peak_below(GPid daemon, gint64 mebibytes);

char *read_file(const char *path);
void write_file(const char *path, const char *text);
