/* The handlers of curses would exit with 1 on a signal, and know nothing of SIGSTOP or of bracketed
 * paste, so `play` has its own. */
#include "terminal.h"

#include "common/stdfds.h"

#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <term.h>
#include <termios.h>

enum {
    ESCAPE_MILLISECONDS = 200, /* after which an escape is the key Esc, and begins no other key */
};

static const int held_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH};

/* Signal handlers need these. */
static SCREEN *screen;
static gboolean is_ansi;
static volatile sig_atomic_t is_asking;
static volatile sig_atomic_t was_interrupted;
static volatile sig_atomic_t was_continued;

static const char *terminal_name;
static sigset_t usual_mask;
static gboolean in_paste;

/* A terminal that the database lacks, as often happens over ssh, is most likely like xterm. That is
 * not so for a printer, which setupterm() finds and refuses, nor for the type `unknown`. */
gboolean terminal_is_able(void)
{
    int status = 0;

    terminal_name = g_getenv("TERM");
    if (setupterm(terminal_name, STDOUT_FILENO, &status) != OK) {
        if (status == 1 || g_strcmp0(terminal_name, "unknown") == 0)
            return FALSE;
        terminal_name = "xterm";
        if (setupterm(terminal_name, STDOUT_FILENO, &status) != OK)
            return FALSE;
    }

    const gboolean is_able = cursor_address && (clear_screen || clr_eos || clr_eol);
    is_ansi = is_able && g_str_has_prefix(cursor_address, "\033[");
    del_curterm(cur_term);
    return is_able;
}

/* Taking it and giving it back */

/* Few entries of the database have bracketed paste or the mouse, but asking for them harms no ANSI
 * terminal. */
static void send_if_ansi(const char *sequence)
{
    if (is_ansi)
        stdfds_write(STDOUT_FILENO, sequence, strlen(sequence));
}

void terminal_release(void)
{
    if (!screen || isendwin())
        return;
    send_if_ansi("\033[?2004l\033[?1006l\033[?1000l");
    endwin();
}

/* Ends or stops the program right here. The signal waits until the terminal is as it was. */
static void obey(int number)
{
    sigset_t only;

    terminal_release();
    signal(number, SIG_DFL);
    raise(number);
    sigemptyset(&only);
    sigaddset(&only, number);
    sigprocmask(SIG_UNBLOCK, &only, NULL);
}

static void on_signal(int number)
{
    if (number == SIGCONT)
        was_continued = TRUE;
    else if (number == SIGINT && is_asking && !was_interrupted)
        was_interrupted = TRUE;
    else
        obey(number);
}

void terminal_heed_interrupt(void)
{
    if (was_interrupted)
        obey(SIGINT);
}

static void handle_signals(void)
{
    static const int handled[] = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT,
                                  SIGTSTP, SIGCONT, SIGSEGV, SIGABRT};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};

    for (gsize i = 0; i < G_N_ELEMENTS(handled); i++)
        sigaction(handled[i], &action, NULL);
}

static void bind_key(const char *sequence, int code)
{
    define_key(sequence, 0);
    define_key(sequence, code);
}

/* What ANSI terminals send, whatever TERM says of them. */
static void bind_usual_keys(void)
{
    static const struct {
        const char *sequence;
        int code;
    } usual[] = {
        {"\033[A", KEY_UP},           {"\033[B", KEY_DOWN},
        {"\033[C", KEY_RIGHT},        {"\033[D", KEY_LEFT},
        {"\033[H", KEY_HOME},         {"\033[F", KEY_END},
        {"\033OM", KEY_ENTER},        {"\033[200~", KEY_PASTE_START},
        {"\033[201~", KEY_PASTE_END}, {"\033[<", KEY_MOUSE_DECIMAL},
        {"\033[M", KEY_MOUSE_BYTES},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(usual); i++)
        bind_key(usual[i].sequence, usual[i].code);
    for (int digit = 0; digit <= 9; digit++) /* of the number pad */
        bind_key((const char[]){'\033', 'O', (char)('p' + digit), '\0'}, '0' + digit);
}

static void start_curses(void)
{
    setlocale(LC_CTYPE, "C.UTF-8"); /* as every game's text is */
    g_unsetenv("LINES");            /* which would outlive a resize */
    g_unsetenv("COLUMNS");
    screen = newterm(terminal_name, stdout, stdin);
    cbreak();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_MILLISECONDS);
    start_color();
    use_default_colors();
    if (is_ansi)
        bind_usual_keys();
}

/* While the program was stopped, a shell may have changed anything. Returns whether it did work. */
static gboolean take(void)
{
    if (screen && !isendwin() && !was_continued)
        return FALSE;

    /* In the background this stops the program, so that it reads the settings of its own turn. */
    tcdrain(STDIN_FILENO);
    was_continued = FALSE;
    handle_signals();
    if (!screen)
        start_curses();
    else if (isendwin())
        def_shell_mode();
    else
        endwin();
    refresh();
    send_if_ansi("\033[?2004h\033[?1000h\033[?1006h");
    return TRUE;
}

void terminal_enter(void)
{
    sigset_t held;

    sigemptyset(&held);
    for (gsize i = 0; i < G_N_ELEMENTS(held_signals); i++)
        sigaddset(&held, held_signals[i]);
    sigprocmask(SIG_BLOCK, &held, &usual_mask);
    is_asking = TRUE;
    take();
}

void terminal_leave(void)
{
    is_asking = FALSE;
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}

/* Keys */

gboolean terminal_has_input(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

/* After an escape: the rest of a key that curses does not know must not be typed. */
static gboolean skip_unknown_key(void)
{
    int code = getch();

    if (code != '[' && code != 'O') {
        if (code != ERR)
            ungetch(code);
        return FALSE;
    }
    do
        code = getch();
    while (g_ascii_isdigit(code) || code == ';');
    return TRUE;
}

static Key read_character(int first_byte)
{
    wint_t character = 0;

    ungetch(first_byte);
    timeout(get_escdelay());
    if (get_wch(&character) != OK || !g_unichar_isprint(character))
        return (Key){.code = KEY_NOTHING};
    return (Key){.code = KEY_TEXT, .character = character};
}

/* The rest of a report, whose numbers are the button, the column and the row. Curses is not asked,
 * because it loses quick clicks and takes a sideways wheel for the right button. */
static Key read_mouse(gboolean is_decimal)
{
    enum {
        RELEASE = 3,
        MODIFIERS = 4 | 8 | 16,
        WHEEL = 64
    };
    int numbers[3] = {0};
    int byte = 0;

    timeout(get_escdelay());
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        while (is_decimal && g_ascii_isdigit(byte = getch()))
            numbers[i] = MIN(10 * numbers[i] + byte - '0', G_MAXINT16);
        if (!is_decimal)
            numbers[i] = getch() - ' ';
    }

    const int button = byte == 'm' ? RELEASE : numbers[0] & ~MODIFIERS;
    if (button == WHEEL || button == WHEEL + 1)
        return (Key){.code = button == WHEEL ? KEY_WHEEL_UP : KEY_WHEEL_DOWN};
    if (button != 0 && button != 2)
        return (Key){.code = KEY_NOTHING};
    return (Key){.code = button == 0 ? KEY_CLICK : KEY_RIGHT_CLICK,
                 .row = numbers[2] - 1,
                 .column = numbers[1] - 1};
}

static Key make_key(int code)
{
    const gboolean is_enter = code == '\r' || code == '\n' || code == KEY_ENTER;

    if (code == KEY_PASTE_START || code == KEY_PASTE_END)
        in_paste = code == KEY_PASTE_START;
    if (code == KEY_MOUSE_DECIMAL || code == KEY_MOUSE_BYTES)
        return read_mouse(code == KEY_MOUSE_DECIMAL);
    if (code == KEY_RESIZE || (code == KEY_ESCAPE && skip_unknown_key()))
        return (Key){.code = KEY_NOTHING};
    if (code > SCHAR_MAX && code <= UCHAR_MAX)
        return read_character(code);
    if (code >= ' ' && code <= '~')
        return (Key){.code = in_paste ? KEY_TEXT : code, .character = code};
    if (in_paste)
        return (Key){.code = is_enter ? KEY_PASTED_BREAK : KEY_NOTHING};
    if (code == KEY_CONTROL('h') || code == '\177')
        return (Key){.code = KEY_BACKSPACE};
    return (Key){.code = is_enter ? KEY_ENTER : code};
}

Key terminal_read_key(int watched_fd)
{
    struct pollfd fds[] = {{.fd = STDIN_FILENO, .events = POLLIN},
                           {.fd = watched_fd, .events = POLLIN}};

    while (!was_interrupted && !(fds[0].revents & ~POLLIN)) {
        if (take())
            return (Key){.code = KEY_NOTHING};
        timeout(0);

        /* The keyboard goes first, so that a busy script on the same match cannot shut it out. */
        const int code = getch();
        if (code != ERR)
            return make_key(code);
        if (fds[1].revents)
            return (Key){.code = KEY_WATCHED};
        ppoll(fds, G_N_ELEMENTS(fds), NULL, &usual_mask);
    }
    return (Key){.code = KEY_LEAVE};
}
