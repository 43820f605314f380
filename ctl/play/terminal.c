/* Takes the terminal, draws on it, and gives it back, also from a signal handler. */
#include "terminal.h"

#include "terminfo.h"

#include "common/stdfds.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum {
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24,
};

/* Signal handlers need these. */
static struct termios original;
static GString *leave_sequence;
static volatile sig_atomic_t is_taken;
static int wake_fd = -1;

void terminal_release(void)
{
    if (!is_taken)
        return;
    stdfds_write(STDOUT_FILENO, leave_sequence->str, leave_sequence->len);
    tcsetattr(STDIN_FILENO, TCSANOW, &original);
    is_taken = FALSE;
}

static void on_change(G_GNUC_UNUSED int number)
{
    const int saved = errno;

    eventfd_write(wake_fd, 1);
    errno = saved;
}

/* The handler has been reset and the signal is not blocked, so raising it ends or stops the
 * program right here. After a stop, the next redraw takes the terminal again. */
static void on_leave(int number)
{
    terminal_release();
    raise(number);
    on_change(number);
}

static void handle_signals(void)
{
    static const int leaving[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGSEGV, SIGABRT};
    const struct sigaction leave = {.sa_handler = on_leave,
                                    .sa_flags = SA_RESETHAND | SA_NODEFER | SA_RESTART};
    const struct sigaction change = {.sa_handler = on_change, .sa_flags = SA_RESTART};

    if (wake_fd < 0)
        wake_fd = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    for (gsize i = 0; i < G_N_ELEMENTS(leaving); i++)
        sigaction(leaving[i], &leave, NULL);
    sigaction(SIGWINCH, &change, NULL);
    sigaction(SIGCONT, &change, NULL);
}

/* Styles and bracketed paste have no place in most terminfo entries, but do no harm to a terminal
 * that speaks ANSI at all. */
static gboolean is_ansi(void)
{
    return g_str_has_prefix(terminfo_string("el"), "\033[");
}

static GString *compose(const char *const *capabilities, const char *if_ansi)
{
    GString *sequence = g_string_new(is_ansi() ? if_ansi : NULL);

    for (; *capabilities; capabilities++)
        terminfo_append(sequence, *capabilities);
    return sequence;
}

static void take(void)
{
    /* Bracketed paste, the alternate screen, the keys that terminfo lists, and no wrapping. */
    g_autoptr(GString) enter_sequence =
        compose((const char *const[]){"smcup", "smkx", "rmam", NULL}, "\033[?2004h");
    const char *old_screen = terminfo_string("rmcup") ? "rmcup" : "clear";

    if (!leave_sequence)
        leave_sequence = compose((const char *const[]){"smam", "rmkx", "cnorm", old_screen, NULL},
                                 "\033[?2004l\033[0m");

    /* In the background this stops the program, so that it reads the settings of its own turn. */
    tcdrain(STDIN_FILENO);
    tcgetattr(STDIN_FILENO, &original);
    handle_signals();

    struct termios raw = original;
    raw.c_lflag &= ~(ICANON | ECHO | IEXTEN);
    raw.c_iflag &= ~IXON;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    is_taken = TRUE;
    tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    stdfds_write(STDOUT_FILENO, enter_sequence->str, enter_sequence->len);
}

Size terminal_size(void)
{
    struct winsize size = {0};

    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (Size){.columns = USUAL_COLUMNS, .rows = USUAL_ROWS};
    return (Size){.columns = size.ws_col, .rows = size.ws_row};
}

static void append_line(GString *out, const char *line, gboolean has_styles, gboolean in_color)
{
    for (const char *style = strchr(line, '\033'); style; style = strchr(line, '\033')) {
        const gboolean is_color = style[2] == '3' || style[2] == '4';
        const char *end = strchr(style, 'm') + 1;

        g_string_append_len(out, line,
                            (has_styles && (in_color || !is_color) ? end : style) - line);
        line = end;
    }
    g_string_append(out, line);
}

/* One write, so that nothing flickers. */
void terminal_draw(const Frame *frame, gboolean in_color)
{
    g_autoptr(GString) out = g_string_new(NULL);

    if (!is_taken)
        take();
    terminfo_append(out, "civis");
    for (guint i = 0; i < frame->lines->len; i++) {
        terminfo_append_move(out, (int)i, 0);
        terminfo_append(out, "el");
        append_line(out, frame->lines->pdata[i], is_ansi(), in_color);
    }
    terminfo_append_move(out, frame->cursor_row, frame->cursor_column);
    terminfo_append(out, "cnorm");
    stdfds_write(STDOUT_FILENO, out->str, out->len);
}

gboolean terminal_has_input(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

gunichar terminal_read_key(Keys *keys, int watched_fd)
{
    enum {
        WAKE,
        INPUT,
        WATCHED
    };
    struct pollfd fds[] = {
        [WAKE] = {.fd = wake_fd, .events = POLLIN},
        [INPUT] = {.fd = STDIN_FILENO, .events = POLLIN},
        [WATCHED] = {.fd = watched_fd, .events = POLLIN},
    };
    eventfd_t count = 0;
    guchar byte = 0;

    if (poll(fds, G_N_ELEMENTS(fds), -1) < 0 || fds[WAKE].revents) {
        eventfd_read(wake_fd, &count);
        return KEY_NONE;
    }

    /* The keyboard goes first, so that a busy script on the same match cannot shut it out. */
    if (!fds[INPUT].revents)
        return KEY_WATCHED;
    if (read(STDIN_FILENO, &byte, 1) != 1)
        return KEY_HANG_UP;
    return keys_feed(keys, byte, terminal_has_input());
}
