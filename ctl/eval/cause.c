#include "cause.h"

#include "paths.h"

#include "keeper/contract.h"

#include <elf.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum {
    KIB_IN_MIB = 1024,
};

char *cause_of_timeout(const Symptoms *symptoms, double seconds)
{
    if (symptoms->has_begun_line)
        return g_strdup_printf("it printed no whole line in %g s; end each move with a newline",
                               seconds);
    if (!symptoms->has_read)
        return g_strdup_printf("it did not read its view in %g s", seconds);
    if (symptoms->has_answered)
        return g_strdup_printf("it answered earlier views, but not this one in %g s", seconds);
    return g_strdup_printf("it read its view and printed nothing in %g s; flush the output after "
                           "each move, and do not wait for more input",
                           seconds);
}

static char *judge_first_line(const char *start, const Symptoms *symptoms)
{
    const gboolean has_crlf = g_str_has_prefix(start + strcspn(start, "\r\n"), "\r\n");

    if (g_str_has_prefix(start, "\xef\xbb\xbf"))
        return g_strdup(has_crlf ? "it has a byte-order mark and Windows line ends; save it as "
                                   "plain UTF-8 with Unix ones (LF)"
                                 : "it has a byte-order mark; save it as plain UTF-8");
    if (has_crlf)
        return g_strdup("it has Windows line ends; save it with Unix ones (LF)");
    if (!g_str_has_prefix(start, "#!"))
        return strstr(symptoms->last_words, "yntax error")
                   ? g_strdup("it has no #! line, so it was run as a shell script")
                   : NULL;

    const char *word = start + strspn(start, "#! \t");
    g_autofree char *program = g_strndup(word, strcspn(word, " \t\n"));
    return access(program, F_OK) == 0
               ? NULL
               : g_strdup_printf("its first line asks for %s, which is not installed", program);
}

/* What is wrong with how the file of a bot that never answered begins, or NULL. */
static char *find_flaw(const Symptoms *symptoms)
{
    g_autofree char *start =
        symptoms->path && !symptoms->has_answered ? file_read_start(symptoms->path) : NULL;

    return start && *start && !g_str_has_prefix(start, ELFMAG) ? judge_first_line(start, symptoms)
                                                               : NULL;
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

static char *describe_start_failure(const Symptoms *symptoms, const char *flaw)
{
    if (flaw)
        return g_strdup(flaw);
    return *symptoms->last_words ? g_strdup(symptoms->last_words)
                                 : g_strdup_printf("exit status %d", symptoms->status);
}

char *cause_of_exit(const Symptoms *symptoms, char **start_failure)
{
    g_autofree char *flaw = find_flaw(symptoms);

    *start_failure =
        cause_is_start_failure(symptoms) ? describe_start_failure(symptoms, flaw) : NULL;
    if (flaw && *start_failure)
        return g_steal_pointer(&flaw);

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
    if (flaw)
        g_string_append_printf(cause, "; also, %s", flaw);
    return g_string_free(cause, FALSE);
}

gboolean cause_is_start_failure(const Symptoms *symptoms)
{
    return !symptoms->has_answered &&
           (symptoms->status == SHELL_CANNOT_EXECUTE || symptoms->status == SHELL_NOT_FOUND);
}

/* This is asked of all that a bot writes there, and a regular expression would be too slow. */
gboolean cause_is_lack_of_processes(const char *words)
{
    return strstr(words, "Cannot fork") || strstr(words, "Resource temporarily unavailable") ||
           strstr(words, "start new thread") || strstr(words, "create native thread") ||
           strstr(words, " EAGAIN");
}

static gboolean has_said(const Symptoms *symptoms, const char *pattern)
{
    return g_regex_match_simple(pattern, symptoms->last_words, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The patterns are the words of the C library, the shell, Python, Node and Java. */
char *cause_in_room(const Symptoms *symptoms, guint memory)
{
    if (has_said(symptoms, "Memory ?Error|(out of|allocate|insufficient) memory|bad_alloc|"
                           "allocation (of .* )?failed|unable to allocate") ||
        symptoms->peak_memory / KIB_IN_MIB > (long)memory / 4 * 3)
        return g_strdup_printf("its room has %u MiB of memory, which --bot-memory raises", memory);
    if (symptoms->status == SHELL_SIGNAL_BASE + SIGXFSZ ||
        has_said(symptoms, "File too large|File size limit"))
        return g_strdup_printf("a file in its room may have %d MiB at most", ROOM_FILE_MIB);
    if (cause_is_lack_of_processes(symptoms->last_words))
        return g_strdup("its room has a limit on processes and threads, which `ulimit -u` and "
                        "--bot-memory can narrow");
    if (has_said(symptoms, "No module named|Cannot find module"))
        return g_strdup("its room has only the modules that are installed with the interpreter");
    if (symptoms->status == SHELL_SIGNAL_BASE + SIGSYS)
        return g_strdup("its room runs only this machine's native kind of binary");
    if (has_said(symptoms, "Permission ?denied|not permitted|EACCES|EPERM|AccessDenied|"
                           "name resolution|EAI_AGAIN|UnknownHost"))
        return g_strdup("its room has no network, and lets it change only its own folder and read "
                        "only the system and what --bot-allow adds");
    return NULL;
}
