#include "pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/* `play` hides the cursor while it draws. */
static const char frame_end[] = "\033[?25h";

static void skip(void)
{
    g_test_skip("needs libvterm");
}

void pty_add_test(const char *name, void (*test)(void))
{
    sandbox_add_test(name, emulator_is_there() ? test : skip);
}

static void take_terminal(G_GNUC_UNUSED gpointer data)
{
    setsid();
    ioctl(STDIN_FILENO, TIOCSCTTY, 0);
    signal(SIGINT, SIG_DFL);
    signal(SIGTSTP, SIG_DFL);
}

Pty *pty_start(const char *command)
{
    return pty_start_sized(command, 80, 24);
}

Pty *pty_start_sized(const char *command, int columns, int rows)
{
    const char *const argv[] = {"/bin/sh", "-c", command, NULL};
    Pty *pty = g_new0(Pty, 1);

    pty->master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    g_assert_no_errno(unlockpt(pty->master));
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
    pty->output = g_string_new(NULL);
    pty->emulator = emulator_new();
    pty_resize(pty, columns, rows);
    g_assert_true(g_spawn_async_with_fds(NULL, (char **)argv, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                         take_terminal, NULL, &pty->pid, pty->slave, pty->slave,
                                         pty->slave, NULL));
    return pty;
}

void pty_free(Pty *pty)
{
    close(pty->master);
    close(pty->slave);
    g_string_free(pty->output, TRUE);
    emulator_free(pty->emulator);
    g_free(pty);
}

void pty_type(Pty *pty, const char *keys)
{
    g_assert_cmpint(write(pty->master, keys, strlen(keys)), ==, strlen(keys));
}

void pty_resize(Pty *pty, int columns, int rows)
{
    emulator_resize(pty->emulator, columns, rows);
    g_assert_no_errno(
        ioctl(pty->master, TIOCSWINSZ, &(struct winsize){.ws_col = columns, .ws_row = rows}));
}

static void await(Pty *pty, const char *text, const char *purpose)
{
    const char *found = NULL;

    while ((found = strstr(pty->output->str + pty->seen, text)) == NULL) {
        char chunk[4096];

        if (poll(&(struct pollfd){.fd = pty->master, .events = POLLIN}, 1,
                 PATIENCE_SECONDS * 1000) != 1)
            g_error("'%s' never came after:\n%s", purpose,
                    text == frame_end ? emulator_read(pty->emulator)
                                      : pty->output->str + pty->seen);

        const gssize length = read(pty->master, chunk, sizeof chunk);
        g_assert_cmpint(length, >, 0);
        g_string_append_len(pty->output, chunk, length);
    }

    const gsize length = found + strlen(text) - (pty->output->str + pty->seen);
    emulator_feed(pty->emulator, pty->output->str + pty->seen, length);
    pty->seen += length;
}

void pty_await(Pty *pty, const char *text)
{
    await(pty, text, text);
}

const char *pty_await_screen(Pty *pty, const char *text)
{
    static char *screen;

    do {
        await(pty, frame_end, text);
        g_free(screen);
        screen = emulator_read(pty->emulator);
    } while (!strstr(screen, text));
    return screen;
}

gboolean pty_is_cooked(const Pty *pty)
{
    struct termios settings;

    g_assert_no_errno(tcgetattr(pty->master, &settings));
    return (settings.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

const char *pty_press(Pty *pty, const char *keys, const char *expected)
{
    pty_type(pty, keys);
    return pty_await_screen(pty, expected);
}

void pty_assert_restored(Pty *pty, int exit_status)
{
    pty_await(pty, NORMAL_SCREEN);
    g_assert_cmpint(child_wait(pty->pid), ==, exit_status);
    g_assert_true(pty_is_cooked(pty));
}

void pty_leave(Pty *pty)
{
    pty_type(pty, "\004");
    pty_assert_restored(pty, 0);
}

Pty *pty_start_oregon(const char *options)
{
    g_autofree char *command = g_strconcat("exec gamectl play oregon ", options, NULL);
    Pty *pty = pty_start(command);

    pty_await_screen(pty, "T R A I L");
    g_assert_false(pty_is_cooked(pty));
    pty_press(pty, "s\r", "turn 0");
    return pty;
}

void start_with_grid(const char *flags)
{
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" p/grid.so tests/plugins/grid.c %s && "
             "GAMED_PLUGIN_PATH=p gamectl start",
             flags);
}

void pty_make_it_noon(void)
{
    g_autofree char *zone = shell_output("echo XYZ$(($(date -u +%%-H) - 12))");

    g_setenv("TZ", zone, TRUE);
}
