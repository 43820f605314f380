#include "log.h"

#include "common/protocol.h"
#include "common/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_LOG (1 * MIB)
#define QUIET_MICROSECONDS (60 * G_TIME_SPAN_SECOND)

/* GLib's log handler is global, so its state is too. */
static struct {
    char *path; /* NULL for standard error */
    int fd;
    gboolean owns_stderr;
    char *last_warning;
    gint64 quiet_until;
    guint repeats;
} log_state = {.fd = STDERR_FILENO};

/* A log that cannot be opened must not stop the games. */
static void reopen(void)
{
    if (log_state.fd != STDERR_FILENO)
        close(log_state.fd);
    log_state.fd = open(log_state.path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (log_state.fd < 0)
        log_state.fd = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (log_state.owns_stderr)
        dup2(log_state.fd, STDERR_FILENO);
}

static void rotate_if_full(gsize coming)
{
    struct stat file;

    if (!log_state.path || fstat(log_state.fd, &file) != 0 || file.st_size + coming <= LARGEST_LOG)
        return;

    g_autofree char *old = g_strconcat(log_state.path, ".1", NULL);
    rename(log_state.path, old);
    reopen();
}

static void write_line(const char *label, const char *message)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%FT%TZ");
    g_autoptr(GString) line = g_string_new(NULL);

    g_string_printf(line, "%s gamed[%d]: %s", time, (int)getpid(), label);
    text_append_escaped(line, message, "");
    g_string_append_c(line, '\n');
    rotate_if_full(line->len);
    if (write(log_state.fd, line->str, line->len) < 0)
        return; /* there is nowhere left to say so */
}

/* A warning that keeps coming is written once a minute, with a count. */
static void write_warning(const char *message)
{
    const gint64 now = g_get_monotonic_time();

    if (g_strcmp0(message, log_state.last_warning) == 0 && now < log_state.quiet_until) {
        log_state.repeats++;
        return;
    }
    if (log_state.repeats > 0) {
        g_autofree char *count = g_strdup_printf("%u more times: ", log_state.repeats);

        write_line(count, log_state.last_warning);
    }
    write_line("warning: ", message);
    g_free(log_state.last_warning);
    log_state.last_warning = g_strdup(message);
    log_state.quiet_until = now + QUIET_MICROSECONDS;
    log_state.repeats = 0;
}

static void handle_message(G_GNUC_UNUSED const char *domain, GLogLevelFlags level,
                           const char *message, G_GNUC_UNUSED gpointer data)
{
    if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
        write_warning(message);
    else if (!(level & G_LOG_LEVEL_DEBUG))
        write_line("", message);
}

void log_init(void)
{
    g_log_set_default_handler(handle_message, NULL);
}

void log_open_file(const char *path)
{
    log_state.path = g_strdup(path);
    reopen();
}

void log_take_over_stderr(void)
{
    log_state.owns_stderr = TRUE;
    dup2(log_state.fd, STDERR_FILENO);
}
