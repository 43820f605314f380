/* `gamectl play` and its kin on a real terminal. */
#include "support/pty.h"

#include <signal.h>

#define UP "\033[A"
#define DOWN "\033OB"
#define LEFT "\033[D"

static const char normal_screen[] = "\033[?1049l";

static const char *press(Pty *pty, const char *keys, const char *expected)
{
    pty_type(pty, keys);
    return pty_await_screen(pty, expected);
}

static void assert_restored(Pty *pty, int exit_status)
{
    pty_await(pty, normal_screen);
    g_assert_cmpint(child_wait(pty->pid), ==, exit_status);
    g_assert_true(pty_is_cooked(pty));
}

static Pty *start_oregon(const char *options)
{
    g_autofree char *command = g_strconcat("exec gamectl play oregon ", options, NULL);
    Pty *pty = pty_start(command);

    pty_await_screen(pty, "T R A I L");
    g_assert_false(pty_is_cooked(pty));
    press(pty, "s\r", "turn 0");
    return pty;
}

static void test_oregon_to_a_win_and_a_loss(void)
{
    write_file("map", "2 3 9\nZH\nDX\n");

    g_autoptr(Pty) pty = start_oregon("map");
    assert_contains(press(pty, DOWN, "the ocean is there."), "You can: up, left");
    assert_contains(press(pty, UP, "Will you hunt the hare"), "| Z H O |");
    press(pty, "r\r", "You back away");
    press(pty, "undo\r", "turn 1");
    press(pty, "hint\r", "Hint: hunt.");
    press(pty, "help\r", "A hunted animal is gone for good.");
    press(pty, "\rh\r", "Food: 14");
    assert_contains(press(pty, LEFT, "W E L C O M E"), "with 14 food left");
    press(pty, "\r", "T R A I L");
    press(pty, "i\r", "Lead your wagon");
    press(pty, "start\r", "Food: 9");
    assert_contains(press(pty, LEFT, "HERE LIE"), "You have dysentery.");
    pty_type(pty, "\rq\r");
    assert_restored(pty, 0);
    assert_contains(pty->output->str, "\033[7m\033[33m@\033[0m");
}

static void test_ninja_to_a_win_and_a_loss(void)
{
    g_autoptr(Pty) won = pty_start("exec gamectl play ninja --seed 1");
    pty_await_screen(won, "Name of the map file");
    press(won, "nowhere\r", "cannot read nowhere");
    press(won, "\r", "send ninja 1?");
    assert_contains(press(won, "1 3\r", "JADE statue"), "You have 2 hours left");
    pty_type(won, "1 2\r1 1\r2 1\r3 3\r" UP "\r1 1\r");
    assert_restored(won, 0);
    pty_await(won, "Y O U   P A S S");

    g_autoptr(Pty) lost = pty_start("exec gamectl play ninja --random --set hours=1");
    pty_await_screen(lost, "send ninja 1?");
    pty_type(lost, "1 1\r1 1\r1 1\r1 1\r");
    assert_restored(lost, 0);
    pty_await(lost, "D A W N");
    pty_await(lost, "for the Ninja\r\nAcademy!");
}

static void test_line_editing(void)
{
    g_autoptr(Pty) pty = start_oregon("");

    press(pty, "junk\025éft\033[H\033[3~l\005 more\027\177" LEFT LEFT "e", "> left\n");
    press(pty, "\r", "Position: (7, 8)");
    pty_type(pty, "\004");
    assert_restored(pty, 0);
    assert_output("playing", "gamectl get status");
}

static void test_cropping_and_resizing(void)
{
    g_autoptr(Pty) pty = start_oregon("--set viewport=101");

    assert_contains(press(pty, LEFT, "turn 1"), ": O O O U U U U U U @ X O O O O O O O O :");
    pty_resize(pty, 200, 60);
    assert_contains(pty_await_screen(pty, "O O O O O O O O O O O O O O O O O O O O O O Z U"),
                    "dysentery");
    pty_resize(pty, 70, 14);
    assert_contains(pty_await_screen(pty, " @ X "), "Which way");
    pty_type(pty, "exit\r");
    assert_restored(pty, 0);
    assert_output("quit", "gamectl get status");
}

static void test_every_way_out(void)
{
    g_autoptr(Pty) interrupted = start_oregon("");
    pty_type(interrupted, "\003");
    assert_restored(interrupted, 128 + SIGINT);

    g_autoptr(Pty) terminated = pty_start("exec gamectl play");
    pty_await_screen(terminated, "oregon-1, turn 0");
    kill(terminated->pid, SIGTERM);
    assert_restored(terminated, 128 + SIGTERM);

    g_autoptr(Pty) abandoned = start_oregon("");
    shell_ok("gamectl stop");
    assert_restored(abandoned, 3);
    pty_await(abandoned, "connection to the daemon was lost");
}

static void test_suspending(void)
{
    g_autoptr(Pty) pty = pty_start("PS1='ready> ' ENV= exec sh -i");

    pty_type(pty, "gamectl new oregon -q; gamectl play\n");
    pty_await_screen(pty, "turn 0");
    for (int round = 0; round < 2; round++) {
        pty_type(pty, "\032");
        pty_await(pty, normal_screen);
        pty_await(pty, "ready> ");
        pty_type(pty, "stty -a | grep -o ' icanon .* echo '; fg\n");
        pty_await(pty, "iexten echo");
        pty_await_screen(pty, "Which way");
        g_assert_false(pty_is_cooked(pty));
    }
    press(pty, LEFT, "turn 1");
    pty_type(pty, "\003");
    pty_await(pty, "ready> ");
    pty_type(pty, "exit 0\n");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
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
    g_assert_false(is_fancy("TERM=dumb gamectl play oregon", "s\nexit\n", "You have left"));
    g_assert_false(is_fancy("NO_COLOR=1 gamectl play oregon", "s\nexit\n", "You have left"));
    g_assert_false(is_fancy("gamectl play oregon | cat", "s\nexit\n", "You have left"));
    g_assert_false(is_fancy("gamectl new oregon --color=never", "", "Which way"));
    g_assert_false(is_fancy("gamectl list", "", "MATCH     GAME    STATUS   TURN"));
}

static void test_colour_and_progress(void)
{
    g_assert_true(is_fancy("gamectl new oregon", "", "Which way"));
    g_assert_true(is_fancy("gamectl move left", "", "Which way"));
    g_assert_true(is_fancy("gamectl eval ninja --bot 'yes 1 1' --seeds 1..3", "", "] 0/3, 0 won"));

    g_autoptr(Pty) watcher = pty_start("exec gamectl watch");
    pty_await(watcher, "\033[33m@");
    shell_ok("gamectl move exit");
    g_assert_cmpint(child_wait(watcher->pid), ==, 0);
}

static void test_control_character_in_board(void)
{
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" p/c.so tests/plugins/counter.c "
             "-DFAULT=CONTROL_IN_BOARD && GAMED_PLUGIN_PATH=p gamectl start");

    g_autoptr(Pty) pty = pty_start("exec gamectl play counter");
    assert_contains(pty_await_screen(pty, "Next?"), "x\\x1b[2J");
    pty_type(pty, "\004");
    assert_restored(pty, 0);
}

static void assert_in_readme(const char *screen)
{
    g_autofree char *path = source_path("README.md");
    g_autofree char *readme = read_file(path);
    g_autofree char *to_prompt = g_strndup(screen, strstr(screen, "\n  >") - screen);

    assert_contains(readme, to_prompt);
}

static void test_readme_screens_are_real(void)
{
    g_autoptr(Pty) oregon = start_oregon("");
    assert_in_readme(press(oregon, UP LEFT "h\r" UP UP, "turn 5"));
    pty_type(oregon, "\004");
    assert_restored(oregon, 0);

    g_autoptr(Pty) ninja = pty_start("exec gamectl play ninja --seed 5");
    pty_await_screen(ninja, "Name of the map file");
    assert_in_readme(press(ninja, "\r1 2\r2 2\r1 2\r", "turn 3"));
    pty_type(ninja, "\004");
    assert_restored(ninja, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/terminal/oregon", test_oregon_to_a_win_and_a_loss);
    sandbox_add_test("/terminal/ninja", test_ninja_to_a_win_and_a_loss);
    sandbox_add_test("/terminal/line-editing", test_line_editing);
    sandbox_add_test("/terminal/cropping-and-resizing", test_cropping_and_resizing);
    sandbox_add_test("/terminal/every-way-out", test_every_way_out);
    sandbox_add_test("/terminal/suspending", test_suspending);
    sandbox_add_test("/terminal/plain-when-asked", test_plain_when_asked);
    sandbox_add_test("/terminal/colour-and-progress", test_colour_and_progress);
    sandbox_add_test("/terminal/control-character-in-board", test_control_character_in_board);
    sandbox_add_test("/terminal/readme-screens", test_readme_screens_are_real);
    return g_test_run();
}
