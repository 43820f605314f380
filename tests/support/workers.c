#include "workers.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

void build_faulty(const char *file, const char *flags)
{
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" built.so tests/plugins/faulty.c %s && "
             "mkdir -p p && cp built.so p/%s.so",
             flags, file);
}

GPid daemon_start_with_plugins(const char *prelude)
{
    g_autofree char *words =
        g_strconcat("export GAMED_PLUGIN_PATH=p GATE=$PWD/gate\n", prelude, NULL);

    return daemon_start(words);
}

GPid daemon_start_with_faulty(const char *prelude)
{
    build_faulty("faulty", "");
    return daemon_start_with_plugins(prelude);
}

void gate_close(void)
{
    g_assert_no_errno(mkfifo("gate", 0600));
}

int gate_await(void)
{
    alarm(PATIENCE_SECONDS);
    const int fd = open("gate", O_WRONLY | O_CLOEXEC);
    alarm(0);
    g_assert_cmpint(fd, >=, 0);
    g_assert_no_errno(unlink("gate"));
    return fd;
}

GArray *workers_of(GPid daemon)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    g_autofree char *parent = g_strdup_printf("\nPPid:\t%d\n", daemon);
    GArray *pids = g_array_new(FALSE, FALSE, sizeof(GPid));

    for (const char *name = NULL; (name = g_dir_read_name(processes)) != NULL;) {
        g_autofree char *path = g_strdup_printf("/proc/%s/status", name);
        g_autofree char *status = NULL;
        const GPid pid = (GPid)g_ascii_strtoll(name, NULL, 10);

        if (pid > 0 && g_file_get_contents(path, &status, NULL, NULL) && strstr(status, parent) &&
            !strstr(status, "State:\tZ"))
            g_array_append_val(pids, pid);
    }
    return pids;
}

guint count_workers(GPid daemon)
{
    g_autoptr(GArray) pids = workers_of(daemon);

    return pids->len;
}

void await_success(const char *format, ...)
{
    const gint64 deadline = g_get_monotonic_time() + PATIENCE_SECONDS * G_TIME_SPAN_SECOND;
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    while (shell(NULL, "%s", command) != 0)
        if (g_get_monotonic_time() > deadline)
            g_error("this never succeeds: %s", command);
}

void await_end(GPid pid)
{
    struct pollfd process = {.fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN};

    if (process.fd < 0)
        return;
    g_assert_cmpint(poll(&process, 1, PATIENCE_SECONDS * 1000), ==, 1);
    close(process.fd);
}
