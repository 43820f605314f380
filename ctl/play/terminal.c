#include "terminal.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum {
    SEQUENCE_MILLISECONDS = 50, /* how long the rest of an escape sequence may take to come */
    USUAL_COLUMNS = 80,
    USUAL_ROWS = 24,
};

/* The alternate screen, with long lines cut rather than wrapped; and back. */
static const char enter_sequence[] = "\033[?1049h\033[?7l";
static const char leave_sequence[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

/* Signal handlers need these. */
static struct termios original;
static volatile sig_atomic_t is_taken;
static int wake_fd = -1;

static void write_all(const char *bytes, gsize length)
{
    while (length > 0) {
        const gssize written = write(STDOUT_FILENO, bytes, length);

        if (written < 0 && errno != EINTR)
            return;
        bytes += MAX(written, 0);
        length -= MAX(written, 0);
    }
}

void terminal_release(void)
{
    if (!is_taken)
        return;
    write_all(leave_sequence, sizeof leave_sequence - 1);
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

static void take(void)
{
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
    write_all(enter_sequence, sizeof enter_sequence - 1);
}

Size terminal_size(void)
{
    struct winsize size = {0};

    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return (Size){.columns = USUAL_COLUMNS, .rows = USUAL_ROWS};
    return (Size){.columns = size.ws_col, .rows = size.ws_row};
}

/* One write, so that nothing flickers. */
void terminal_draw(const GPtrArray *lines, int cursor_row, int cursor_column)
{
    g_autoptr(GString) frame = g_string_new("\033[?25l");

    if (!is_taken)
        take();
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(frame, "\033[%u;1H\033[K%s", i + 1, (const char *)lines->pdata[i]);
    g_string_append_printf(frame, "\033[%d;%dH\033[?25h", cursor_row + 1, cursor_column + 1);
    write_all(frame->str, frame->len);
}

/* The next byte of a key that has begun, or 0. */
static guchar read_following(void)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    guchar byte = 0;

    return poll(&input, 1, SEQUENCE_MILLISECONDS) > 0 && read(STDIN_FILENO, &byte, 1) == 1 ? byte
                                                                                           : 0;
}

static gunichar read_escape_sequence(void)
{
    static const char letters[] = "ABCDHF"; /* in the order of the keys from KEY_UP */
    const guchar introducer = read_following();

    if (introducer != '[' && introducer != 'O')
        return KEY_REDRAW;

    const guchar first = read_following();
    guchar last = first;
    while (g_ascii_isdigit(last) || last == ';')
        last = read_following();
    if (last != '\0' && strchr(letters, last))
        return KEY_UP + (strchr(letters, last) - letters);
    if (last == '~' && (first == '1' || first == '7'))
        return KEY_HOME;
    if (last == '~' && (first == '4' || first == '8'))
        return KEY_END;
    return last == '~' && first == '3' ? KEY_DELETE : KEY_REDRAW;
}

static gunichar read_character(guchar first)
{
    char bytes[8] = {(char)first};

    for (int i = 1; i < g_utf8_skip[first]; i++)
        bytes[i] = (char)read_following();
    return g_utf8_validate(bytes, -1, NULL) ? g_utf8_get_char(bytes) : KEY_REDRAW;
}

gunichar terminal_read_key(int watched_fd)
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
        return KEY_REDRAW;
    }
    if (fds[WATCHED].revents)
        return KEY_WATCHED;
    if (read(STDIN_FILENO, &byte, 1) != 1)
        return KEY_HANG_UP;
    if (byte == '\n')
        return KEY_ENTER;
    return byte == '\033' ? read_escape_sequence() : read_character(byte);
}
