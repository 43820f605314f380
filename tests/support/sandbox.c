#include "sandbox.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char *directory;
static char *lock_path;

char *source_path(const char *relative)
{
    return g_build_filename(ABS_SRCDIR, relative, NULL);
}

char *build_path(const char *relative)
{
    return g_build_filename(ABS_BUILDDIR, relative, NULL);
}

/* A failed assertion must not leave a detached daemon behind. */
static void on_abort(int number)
{
    struct flock lock = {.l_type = F_WRLCK};

    if (lock_path && fcntl(open(lock_path, O_RDONLY), F_GETLK, &lock) == 0 &&
        lock.l_type != F_UNLCK && lock.l_pid > 0)
        kill(lock.l_pid, SIGKILL);
    signal(number, SIG_DFL);
    raise(number);
}

static void prepare_environment(void)
{
    /* GAMED_ISOLATE stays, so that a whole run can be made with the games in workers. */
    static const char *const unwanted[] = {
        "GAMECTL_MATCH",       "GAMECTL_KEYS",   "ESCDELAY",      "GAMED_SOCKET",
        "GAMED_PLUGIN_PATH",   "GAMED_SYNC",     "GAMED_MEMORY",  "GAMED_PLUGIN_TIMEOUT",
        "GAMED_PLUGIN_MEMORY", "NO_COLOR",       "NOTIFY_SOCKET", "XDG_CONFIG_HOME",
        "XDG_DATA_HOME",       "XDG_STATE_HOME", "MAKEFLAGS",     "MAKELEVEL"};
    g_autofree char *path = g_strconcat(ABS_BUILDDIR ":", g_getenv("PATH"), NULL);
    g_autofree char *state = g_build_filename(directory, "state", NULL);
    struct rlimit descriptors;

    for (gsize i = 0; i < G_N_ELEMENTS(unwanted); i++)
        g_unsetenv(unwanted[i]);
    if (!g_str_has_prefix(g_getenv("PATH"), ABS_BUILDDIR ":"))
        g_setenv("PATH", path, TRUE);
    g_setenv("HOME", directory, TRUE);
    g_setenv("GAMED_STATE_DIR", state, TRUE);
    g_setenv("SRC", ABS_SRCDIR, TRUE);
    g_setenv("BUILD", ABS_BUILDDIR, TRUE);
    g_setenv("LC_ALL", "C", TRUE);
    g_setenv("TERM", "xterm", TRUE);
    g_setenv("SHELL", "/bin/sh", TRUE);
    getrlimit(RLIMIT_NOFILE, &descriptors);
    descriptors.rlim_cur = descriptors.rlim_max;
    setrlimit(RLIMIT_NOFILE, &descriptors);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
}

void sandbox_enter(void)
{
    /* Not under TMPDIR, which may be too long for a socket's path. */
    directory = g_mkdtemp(g_strdup("/tmp/gamed-test-XXXXXX"));
    g_assert_nonnull(directory);
    g_assert_no_errno(chdir(directory));
    prepare_environment();
    lock_path = g_build_filename(directory, "state", "lock", NULL);
    signal(SIGABRT, on_abort);
    signal(SIGTRAP, on_abort);
}

void sandbox_leave(void)
{
    g_autofree char *signs = NULL;

    shell_ok("gamectl stop");
    shell(&signs, "chmod -R u+rwX .; find . -name gamed.log -type f -exec cat {} + | "
                  "grep -A40 -E 'Sanitizer|runtime error|assertion'");
    g_assert_cmpstr(signs, ==, "");
    g_assert_no_errno(chdir("/"));
    shell_ok("rm -rf %s", directory);
    g_clear_pointer(&directory, g_free);
    g_clear_pointer(&lock_path, g_free);
}

static void run_in_sandbox(gconstpointer test)
{
    sandbox_enter();
    ((void (*)(void))test)();
    sandbox_leave();
}

void sandbox_add_test(const char *name, void (*test)(void))
{
    g_test_add_data_func(name, (gconstpointer)test, run_in_sandbox);
}

gboolean skip_as_slow(void)
{
    if (!g_test_slow())
        g_test_skip("slow; `make check-all` runs it");
    return !g_test_slow();
}

static void run_if_slow(gconstpointer test)
{
    if (!skip_as_slow())
        run_in_sandbox(test);
}

void sandbox_add_slow_test(const char *name, void (*test)(void))
{
    g_test_add_data_func(name, (gconstpointer)test, run_if_slow);
}

static void die_with_parent(G_GNUC_UNUSED gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
}

GPid child_start(const char *command, int *input, int *output)
{
    const char *const argv[] = {"/bin/sh", "-c", command, NULL};
    const GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDERR_TO_DEV_NULL |
                              (output ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL);
    g_autoptr(GError) error = NULL;
    GPid pid = 0;

    g_spawn_async_with_pipes(NULL, (char **)argv, NULL, flags, die_with_parent, NULL, &pid, input,
                             output, NULL, &error);
    g_assert_no_error(error);
    return pid;
}

int child_wait(GPid pid)
{
    int status = 0;

    alarm(PATIENCE_SECONDS);
    g_assert_cmpint(waitpid(pid, &status, 0), ==, pid);
    alarm(0);
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static char *read_to_end(int fd, const char *command)
{
    GString *text = g_string_new(NULL);
    char chunk[4096];
    gssize length = 0;

    do {
        g_string_append_len(text, chunk, length);
        if (poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, PATIENCE_SECONDS * 1000) == 0)
            g_error("this hangs: %s\nafter: %s", command, text->str);
        length = read(fd, chunk, sizeof chunk);
    } while (length > 0);
    close(fd);
    return g_string_free(text, FALSE);
}

int shell(char **output, const char *format, ...)
{
    va_list arguments;
    int fd = -1;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *script = g_strconcat("exec 2>&1\n", command, NULL);
    const GPid pid = child_start(script, NULL, &fd);
    g_autofree char *text = read_to_end(fd, command);
    if (output)
        *output = g_steal_pointer(&text);
    return child_wait(pid);
}

char *shell_output(const char *format, ...)
{
    va_list arguments;
    char *output = NULL;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    const int status = shell(&output, "%s", command);
    if (status != 0)
        g_error("exit status %d from: %s\n%s", status, command, output);
    return g_strchomp(output);
}

/* The command that starts it leaves, and for that moment this process adopts orphans. */
GPid daemon_start(const char *prelude)
{
    g_assert_no_errno(prctl(PR_SET_CHILD_SUBREAPER, 1));

    g_autofree char *said =
        shell_output("%s\ngamed --background && head -1 \"$GAMED_STATE_DIR/lock\"", prelude);
    gint64 pid = 0;

    g_assert_no_errno(prctl(PR_SET_CHILD_SUBREAPER, 0));
    if (!g_ascii_string_to_signed(said, 10, 1, G_MAXINT, &pid, NULL))
        g_error("gamed --background said: %s", said);
    return (GPid)pid;
}

gint64 process_kib(GPid pid, const char *field)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *status = read_file(path);
    const char *line = strstr(status, field);

    g_assert_nonnull(line);
    return g_ascii_strtoll(line + strlen(field) + 1, NULL, 10);
}

gboolean is_sanitized(void)
{
#ifdef __SANITIZE_ADDRESS__
    return TRUE;
#else
    return FALSE;
#endif
}

void assert_peak_below(GPid daemon, gint64 mebibytes)
{
    if (!is_sanitized())
        g_assert_cmpint(process_kib(daemon, "VmHWM"), <, mebibytes * 1024);
}

char *read_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;

    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

void write_file(const char *path, const char *text)
{
    g_autoptr(GError) error = NULL;

    g_file_set_contents(path, text, -1, &error);
    g_assert_no_error(error);
}
