/* `gamectl play` and its kin on a real terminal. */
#include "../support/pty.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

static void test_oregon_to_a_win_and_a_loss(void)
{
    write_file("map", "2 3 9\nZH\nDX\n");

    g_autoptr(Pty) pty = pty_start_oregon("map");
    pty_press(pty, DOWN, "the ocean is there.");
    assert_contains(pty_press(pty, UP, "Will you hunt the hare"), "[    H    ]");
    pty_press(pty, "r\r", "You back away");
    pty_press(pty, "undo\r", "turn 1");
    pty_press(pty, "hint\r", "Hint: hunt.");
    pty_press(pty, "help\r", "A hunted animal is gone for good.");
    pty_press(pty, "\rh\r", " 14");
    assert_contains(pty_press(pty, LEFT, "W E L C O M E"), "with 14 food left");
    pty_press(pty, "\r", "T R A I L");
    pty_press(pty, "i\r", "Lead your wagon");
    pty_press(pty, "start\r", "turn 0");
    assert_contains(pty_press(pty, LEFT, "HERE LIE"), "You have dysentery.");
    pty_type(pty, "\rq\r");
    pty_assert_restored(pty, 0);
}

static void test_ninja_to_a_win_and_a_loss(void)
{
    g_autoptr(Pty) won = pty_start("exec gamectl play ninja --seed 1");
    pty_await_screen(won, "Name of the map file");
    pty_press(won, "nowhere\r", "cannot read nowhere");
    pty_press(won, "\r", "send ninja 1?");
    assert_contains(pty_press(won, "1 3\r", "JADE statue"), "You have 2 hours left");
    pty_type(won, "1 2\r1 1\r2 1\r3 3\r3 3\r1 1\r\r");
    pty_assert_restored(won, 0);
    pty_await(won, "Y O U   P A S S");

    g_autoptr(Pty) lost = pty_start("exec gamectl play ninja --random --set hours=1");
    pty_await_screen(lost, "send ninja 1?");
    pty_type(lost, "1 1\r1 1\r1 1\r1 1\r\r");
    pty_assert_restored(lost, 0);
    pty_await(lost, "for the Ninja\r\nAcademy!");
    pty_await(lost, "D A W N");
}

static void test_line_editing(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    pty_press(pty, "junk\025éft\033[H\033[3~l" END "x\177" LEFT LEFT "e", "> left\n");
    pty_press(pty, "\r", "Position: (7, 8)");
    pty_leave(pty);
    assert_output("playing", "gamectl get status");
}

static void test_cropping_and_resizing(void)
{
    g_setenv("LINES", "24", TRUE);

    g_autoptr(Pty) pty = pty_start_oregon("--set viewport=101");
    g_unsetenv("LINES");
    assert_contains(pty_press(pty, LEFT, "turn 1"), "< ");
    pty_resize(pty, 200, 60);
    assert_contains(pty_await_screen(pty, "O O O O O O O O O O O O O O O O O O O O O O Z U"),
                    "Food");
    pty_resize(pty, 70, 14);
    assert_contains(pty_await_screen(pty, " @ X "), "Which way");
    pty_type(pty, "exit\r");
    pty_assert_restored(pty, 0);
    assert_output("quit", "gamectl get status");
}

static void test_every_way_out(void)
{
    g_autoptr(Pty) interrupted = pty_start_oregon("");
    pty_type(interrupted, "\003");
    pty_assert_restored(interrupted, 128 + SIGINT);

    g_autoptr(Pty) terminated = pty_start("exec gamectl play");
    pty_await_screen(terminated, "oregon-1, turn 0");
    kill(terminated->pid, SIGTERM);
    pty_assert_restored(terminated, 128 + SIGTERM);
}

static void test_suspending(void)
{
    g_autoptr(Pty) pty = pty_start("PS1='ready> ' ENV= exec sh -i");

    pty_type(pty, "gamectl new oregon -q; gamectl play\n");
    pty_await_screen(pty, "turn 0");
    for (int round = 0; round < 2; round++) {
        pty_type(pty, "\032");
        pty_await(pty, NORMAL_SCREEN);
        pty_await(pty, "ready> ");
        pty_type(pty, "stty -a | grep -o ' icanon .* echo '; fg\n");
        pty_await(pty, "iexten echo");
        pty_await_screen(pty, "Which way");
        g_assert_false(pty_is_cooked(pty));
    }
    pty_press(pty, LEFT, "turn 1");
    pty_type(pty, "\003");
    pty_await(pty, "ready> ");
    pty_type(pty, "exit 0\n");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
}

/* SIGSTOP cannot be caught, and the shell then puts the terminal back by itself. */
static void test_stopping(void)
{
    g_autoptr(Pty) pty = pty_start("PS1='ready> ' ENV= exec sh -i");

    pty_type(pty, "gamectl new oregon -q; sh -c 'echo $$ >pid; exec gamectl play'\n");
    pty_await_screen(pty, "turn 0");
    shell_ok("kill -STOP $(cat pid)");
    pty_await(pty, "ready> ");
    pty_type(pty, "stty sane; clear; fg\n");
    pty_await_screen(pty, "Which way");
    g_assert_false(pty_is_cooked(pty));
    assert_lacks(pty_press(pty, "\033OD", "turn 1"), "^[");
    pty_type(pty, "\003");
    pty_await(pty, "ready> ");
    pty_type(pty, "exit 0\n");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
}

/* The first is taken as the wish to leave, for which the daemon is asked one more thing. */
static void test_ctrl_c_held_while_the_daemon_is_stuck(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");
    g_autofree char *daemon = shell_output("gamectl status --format '{pid}'");
    siginfo_t end = {0};

    shell_ok("kill -STOP %s", daemon);
    while (waitid(P_PID, pty->pid, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid == 0)
        kill(pty->pid, SIGINT);
    shell_ok("kill -CONT %s", daemon);
    g_assert_true(pty_is_cooked(pty));
    pty_assert_restored(pty, 128 + SIGINT);
}

static void test_a_letter_repaints_little(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");
    const gsize before = pty->seen;

    pty_press(pty, "l", "> l\n");
    g_assert_cmpuint(pty->seen - before, <, 40);

    /* The board is several kilobytes, and a highlight changes a few cells of it. */
    pty_press(pty, "\025" UP LEFT, "[hunt]");

    const gsize at_encounter = pty->seen;
    pty_press(pty, "\t", "Hint: ");
    g_assert_cmpuint(pty->seen - at_encounter, <, 800);
    pty_leave(pty);
}

/* The frame is several times what the terminal holds unread. */
static void test_non_blocking_terminal(void)
{
    shell_ok("gamectl new oregon --set viewport=101 -q");

    g_autoptr(Pty) pty = pty_start_sized(
        "exec perl -MFcntl -e 'fcntl STDOUT, F_SETFL, O_NONBLOCK; exec @ARGV' gamectl play", 260,
        120);
    const char *screen = pty_await_screen(pty, "Ctrl-C leave");
    g_auto(GStrv) rows = g_regex_split_simple("( [A-Z@]){101}", screen, 0, 0);

    g_assert_cmpuint(g_strv_length(rows), ==, 2 * 101 + 1);
    pty_leave(pty);
}

static void test_hanging_up(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --random");

    pty_await_screen(pty, "turn 0");
    close(pty->master);
    pty->master = -1;
    g_assert_cmpint(child_wait(pty->pid), ==, 128 + SIGHUP);
}

/* Returns whether the command wrote any escape sequence before `last`. */
static gboolean is_fancy(const char *command, const char *keys, const char *last)
{
    g_autoptr(Pty) pty = pty_start(command);

    pty_type(pty, keys);
    pty_await(pty, last);
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
    return strchr(pty->output->str, '\033') != NULL;
}

static void test_plain_when_asked(void)
{
    /* Some builds of ncurses look under a letter's code. */
    shell_ok("mkdir .terminfo && echo 'glass|no cursor movement, am,' | tic -o .terminfo - && "
             "ln -s g .terminfo/67");
    g_assert_false(is_fancy("TERM=dumb gamectl play oregon", "s\nexit\n", "You have left"));
    g_assert_false(
        is_fancy("NO_COLOR=1 TERM=glass gamectl play oregon", "s\nexit\n", "You have left"));
    shell_ok("echo 'paper|a printer, hc, cup=X,' | tic -o .terminfo - && ln -s p .terminfo/70");
    g_assert_false(
        is_fancy("NO_COLOR=1 TERM=paper gamectl play oregon", "s\nexit\n", "You have left"));
    g_assert_false(
        is_fancy("NO_COLOR=1 TERM=unknown gamectl play oregon", "s\nexit\n", "You have left"));
    g_assert_false(is_fancy("gamectl play oregon | cat", "s\nexit\n", "You have left"));
    g_assert_false(is_fancy("gamectl new oregon --color=never", "", "Which way"));
    g_assert_false(is_fancy("gamectl list", "", "MATCH     GAME    STATUS   TURN"));
}

static void test_no_colour(void)
{
    static const char *const commands[] = {"NO_COLOR=1 exec gamectl play",
                                           "exec gamectl play --color=never"};

    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        shell_ok("gamectl new oregon");

        g_autoptr(Pty) pty = pty_start(commands[i]);
        pty_await_screen(pty, "turn 0");
        assert_contains(pty_press(pty, LEFT, "turn 1"), "U      U      @      X      O");
        pty_leave(pty);
        assert_contains(pty->output->str, ";7m   @");
        g_assert_false(g_regex_match_simple("\033\\[[34][0-8](m|;5;)", pty->output->str, 0, 0));
    }
}

static void test_slow_keys(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    /* The delay is the input here, and not a wait for something. */
    for (const char *byte = LEFT; *byte; byte++) {
        g_usleep(50 * G_TIME_SPAN_MILLISECOND);
        pty_type(pty, (const char[]){*byte, '\0'});
    }
    assert_contains(pty_await_screen(pty, "turn 1"), "\n  >  up");
    pty_type(pty, "a\xc3");
    g_usleep(50 * G_TIME_SPAN_MILLISECOND);
    pty_press(pty, "\xa9", "> aé\n");

    /* Esc swallows no later key. */
    pty_press(pty, "b\033cd", "> cd\n");
    pty_type(pty, "\025");
    pty_leave(pty);
}

/* Each types `left` with Home, End and Delete, among keys that must type nothing. */
static void test_keys_of_other_terminals(void)
{
    static const struct {
        const char *term;
        const char *keys;
    } terminals[] = {
        {"linux", "xef\033[[C\033[1~\033[3~l\033[[E\033[4~t\r"},
        {"rxvt", "xef\033[2$\033[7~\033[3~l\033[13^\033Oa\033[8~t\r"},
        {"xterm", "xef\033[15;2~\033OH\033[3~l\033OR\033[27;5;9~\033OFt\033OM"},
        {"sun", "ef\033[226z\033[214zl\033[220zt\r"},
        {"vt52", "\033R\033D"},
        {"not-in-the-database", "xef\033[H\033[3~l\033[17~\033[Ft\r"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(terminals); i++) {
        g_autofree char *command = g_strdup_printf("TERM=%s exec gamectl play", terminals[i].term);

        shell_ok("gamectl new oregon");

        g_autoptr(Pty) pty = pty_start(command);
        pty_await(pty, "Which way");
        pty_type(pty, terminals[i].keys);
        pty_type(pty, "\004");
        pty_await(pty, "is kept");
        g_assert_cmpint(child_wait(pty->pid), ==, 0);
        assert_output("left", "gamectl log");
        if (g_str_equal(terminals[i].term, "vt52"))
            assert_lacks(pty->output->str, "\033[");
    }
}

static void test_number_pad(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --random");

    pty_await_screen(pty, "turn 0");
    pty_press(pty, "\033Oq \033Os\033OM", "turn 1");
    pty_leave(pty);
    assert_output("1 3", "gamectl log");
}

static void test_paste(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    assert_contains(pty->output->str, "\033[?2004h");
    assert_contains(pty_press(pty, PASTE("left\r\nright\n" UP "\004left\r"), "/ left /"),
                    "Enter takes the lines in turn");
    assert_output("0", "gamectl get turn");
    pty_press(pty, "\r", "turn 3");

    /* What follows a refusal was written for another board. */
    pty_press(pty, PASTE("right\rdown\rexit") "\r", "the ocean is there");
    pty_leave(pty);
    assert_output("left right left right", "gamectl log | xargs");
    assert_contains(pty->output->str, "\033[?2004l");
}

static void test_no_library_for_other_commands(void)
{
    assert_output("", "! ldd \"$BUILD/gamectl\" | grep -E 'tinfo|curses'");
}

static void test_colour_and_progress(void)
{
    g_assert_true(is_fancy("gamectl new oregon", "", "Which way"));
    g_assert_true(is_fancy("gamectl move left", "", "Which way"));
    g_assert_true(is_fancy("gamectl eval ninja --bot 'yes 1 1' --seeds 1..3", "", "] 0/3, 0 won"));

    g_autoptr(Pty) watcher = pty_start("exec gamectl watch");
    pty_await(watcher, "\033[7m@");
    shell_ok("gamectl move exit");
    g_assert_cmpint(child_wait(watcher->pid), ==, 0);
}

static void test_control_character_in_board(void)
{
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" p/c.so tests/plugins/counter.c "
             "-DFAULT=CONTROL_IN_BOARD && GAMED_PLUGIN_PATH=p gamectl start");

    g_autoptr(Pty) pty = pty_start("exec gamectl play counter");
    assert_contains(pty_await_screen(pty, "Next?"), "x\\x1b[2J");
    pty_leave(pty);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/terminal/oregon", test_oregon_to_a_win_and_a_loss);
    pty_add_test("/terminal/ninja", test_ninja_to_a_win_and_a_loss);
    pty_add_test("/terminal/line-editing", test_line_editing);
    pty_add_test("/terminal/cropping-and-resizing", test_cropping_and_resizing);
    pty_add_test("/terminal/every-way-out", test_every_way_out);
    pty_add_test("/terminal/suspending", test_suspending);
    pty_add_test("/terminal/stopping", test_stopping);
    pty_add_test("/terminal/ctrl-c-held", test_ctrl_c_held_while_the_daemon_is_stuck);
    pty_add_test("/terminal/a-letter-repaints-little", test_a_letter_repaints_little);
    pty_add_test("/terminal/non-blocking", test_non_blocking_terminal);
    pty_add_test("/terminal/hanging-up", test_hanging_up);
    sandbox_add_test("/terminal/plain-when-asked", test_plain_when_asked);
    pty_add_test("/terminal/no-colour", test_no_colour);
    pty_add_test("/terminal/slow-keys", test_slow_keys);
    sandbox_add_test("/terminal/keys-of-other-terminals", test_keys_of_other_terminals);
    pty_add_test("/terminal/number-pad", test_number_pad);
    pty_add_test("/terminal/paste", test_paste);
    sandbox_add_test("/terminal/no-library-for-other-commands", test_no_library_for_other_commands);
    sandbox_add_test("/terminal/colour-and-progress", test_colour_and_progress);
    pty_add_test("/terminal/control-character-in-board", test_control_character_in_board);
    return g_test_run();
}
