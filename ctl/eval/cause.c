#include "cause.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    SHELL_CANNOT_EXECUTE = 126,
    SHELL_NOT_FOUND = 127,
    SHELL_SIGNAL_BASE = 128,
    LONGEST_FIRST_LINE = 256,
};

static const char windows_line_ends[] = "it has Windows line ends; save it with Unix ones (LF)";

char *cause_of_timeout(const Symptoms *symptoms, double seconds)
{
    if (symptoms->has_begun_line)
        return g_strdup_printf("it printed no whole line in %g s; end each move with a newline",
                               seconds);
    if (!symptoms->has_read)
        return g_strdup_printf("it did not read its view in %g s", seconds);
    if (symptoms->has_answered)
        return g_strdup_printf("it answered earlier views, but not this one in %g s", seconds);
    return g_strdup_printf(
        "it read its view and printed nothing in %g s; flush the output after each move", seconds);
}

static gboolean has_windows_line_ends(const char *path)
{
    char start[LONGEST_FIRST_LINE] = {0};
    const int fd = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;

    if (fd < 0)
        return FALSE;

    const gboolean was_read = read(fd, start, sizeof start - 1) > 0;
    close(fd);
    return was_read && g_str_has_prefix(start + strcspn(start, "\r\n"), "\r\n");
}

/* NULL if the status is not that of a signal which usually ends a program. */
static const char *signal_name(int status)
{
    static const char *const names[] = {
        [SIGHUP] = "SIGHUP",   [SIGINT] = "SIGINT",   [SIGQUIT] = "SIGQUIT", [SIGILL] = "SIGILL",
        [SIGTRAP] = "SIGTRAP", [SIGABRT] = "SIGABRT", [SIGBUS] = "SIGBUS",   [SIGFPE] = "SIGFPE",
        [SIGKILL] = "SIGKILL", [SIGUSR1] = "SIGUSR1", [SIGSEGV] = "SIGSEGV", [SIGUSR2] = "SIGUSR2",
        [SIGPIPE] = "SIGPIPE", [SIGALRM] = "SIGALRM", [SIGTERM] = "SIGTERM", [SIGXCPU] = "SIGXCPU",
        [SIGXFSZ] = "SIGXFSZ", [SIGSYS] = "SIGSYS",
    };
    const int number = status - SHELL_SIGNAL_BASE;

    return number > 0 && number < (int)G_N_ELEMENTS(names) ? names[number] : NULL;
}

/* The shell may have the very last word, in which it only describes the signal. */
static char *last_line(const char *words, const char *signal_description)
{
    g_auto(GStrv) lines = g_strsplit(words, "\n", -1);

    for (guint i = g_strv_length(lines); i > 0; i--) {
        const char *line = g_strstrip(lines[i - 1]);

        if (*line && !(signal_description && !lines[i] && strstr(line, signal_description)))
            return g_strdup(line);
    }
    return NULL;
}

char *cause_of_exit(const Symptoms *symptoms)
{
    const gboolean blames_line_ends =
        !symptoms->has_answered && has_windows_line_ends(symptoms->path);

    if (blames_line_ends && cause_is_start_failure(symptoms))
        return g_strdup(windows_line_ends);

    const char *name = signal_name(symptoms->status);
    const char *description = name ? g_strsignal(symptoms->status - SHELL_SIGNAL_BASE) : NULL;
    g_autofree char *line = last_line(symptoms->last_words, description);
    GString *cause = g_string_new(NULL);

    if (!symptoms->has_exited && symptoms->status == SHELL_SIGNAL_BASE + SIGKILL)
        g_string_append(cause, "it closed its output");
    else if (name)
        g_string_printf(cause, "it was killed by %s (%s)", name, description);
    else
        g_string_printf(cause, "it exited with status %d", symptoms->status);
    if (line)
        g_string_append_printf(cause, "; its last line on standard error was: %s", line);
    if (blames_line_ends)
        g_string_append_printf(cause, "; also, %s", windows_line_ends);
    return g_string_free(cause, FALSE);
}

gboolean cause_is_start_failure(const Symptoms *symptoms)
{
    return !symptoms->has_answered &&
           (symptoms->status == SHELL_CANNOT_EXECUTE || symptoms->status == SHELL_NOT_FOUND);
}

char *cause_of_start_failure(const Symptoms *symptoms)
{
    if (has_windows_line_ends(symptoms->path))
        return g_strdup(windows_line_ends);
    return *symptoms->last_words ? g_strdup(symptoms->last_words)
                                 : g_strdup_printf("exit status %d", symptoms->status);
}
