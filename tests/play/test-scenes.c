/* What the games' scenes show in `gamectl play`, and how keys and the mouse pick from them. */
#include "../support/pty.h"

static void start_with(const char *source, const char *flags)
{
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" p/game.so %s %s && "
             "GAMED_PLUGIN_PATH=p gamectl start",
             source, flags);
}

/* Presses and releases a button on the first character of `text`, in a screen of ASCII. */
static void click(Pty *pty, const char *screen, const char *text, int button)
{
    int row = 1;
    int column = 1;

    assert_contains(screen, text);
    for (const char *c = screen; c < strstr(screen, text); c++) {
        row += *c == '\n';
        column = *c == '\n' ? 1 : column + 1;
    }

    g_autofree char *report =
        g_strdup_printf("\033[<%d;%d;%dM\033[<%d;%d;%dm", button, column, row, button, column, row);
    pty_type(pty, report);
}

static void test_oregon_panel(void)
{
    write_file("map", "4 3 30\nZGNN\nNNNN\nNNBR\nNNNX\n");

    g_autoptr(Pty) pty = pty_start_oregon("map");
    const char *screen = pty_press(pty, LEFT UP, "[hunt]");
    assert_matches(screen, "Food +30\n.*Position: \\(3, 4\\)\n.*Find Oregon, Z.");
    assert_matches(screen, "Seen so far.*\n.* U B R O .*\n.* U @ X O .*\n.* O O O O");
    assert_matches(screen, "\\[ +B +\\] +R .*\n.* -5 .* -20");
    assert_contains(screen, "B  boar -5");
    assert_lacks(screen, "grizzly");
    assert_lacks(screen, "Z  Oregon");
    pty_leave(pty);
}

static void test_encounter_keys(void)
{
    write_file("map", "3 3 99\nZNN\nNNE\nNBX\n");

    /* A held arrow hunts what is free, and only highlights what is not. */
    g_autoptr(Pty) pty = pty_start_oregon("map");
    pty_press(pty, LEFT LEFT LEFT "x", "> x\n");
    assert_contains(pty_press(pty, "\177", "> [hunt] retreat\n"), "turn 1\n");
    pty_press(pty, DOWN UP UP DOWN LEFT "\r", "turn 7");
    pty_leave(pty);
    assert_output("left retreat up hunt down left hunt", "gamectl log | xargs");
}

static void test_starving_is_confirmed(void)
{
    write_file("map", "3 3 25\nZNN\nNNR\nNCX\n");

    g_autoptr(Pty) pty = pty_start_oregon("map");
    assert_lacks(pty_press(pty, UP, "> [cross] retreat\n"), "starve");
    const char *screen = pty_press(pty, LEFT LEFT RIGHT UP, "turn 5");
    assert_contains(screen, ">  cross [retreat]  Crossing would starve you.\n");
    click(pty, screen, "-20", 0);
    pty_await_screen(pty, "> [cross] retreat");
    click(pty, pty_press(pty, "\033", ">  cross [retreat]"), "cross [retreat]", 0);
    pty_await_screen(pty, "> [cross] retreat");
    assert_contains(pty_press(pty, UP "x", "> x\n"), "turn 5");
    pty_type(pty, "\177");
    pty_press(pty, RIGHT LEFT RIGHT LEFT RIGHT LEFT RIGHT, "Going left would starve you.");
    assert_contains(pty_press(pty, LEFT, "[left]"), "turn 12");
    pty_press(pty, "\r", "starved");
    pty_leave(pty);
}

static void test_ninja(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 1");

    pty_await_screen(pty, "Name of the map file");

    const char *screen = pty_press(pty, "\r", "> [2 2]");
    assert_matches(screen, "> 1 +3 +1 +50%");
    screen = pty_press(pty, UP RIGHT "\r", "turn 1");
    assert_matches(screen, "> 2 +2 +5 +17%");
    assert_matches(screen, "Relics .* 1 of 4");
    assert_matches(screen, "\\[ +RELIC +\\].*\n +too hard .* jade");
    assert_contains(screen, "Ninja 1, room 1 3: You have found a JADE statue.\n");
    assert_contains(screen, "> [1 3]");
    pty_leave(pty);
}

/* The first ninja, whose search is 1, can search only the last room of this temple. */
static void test_first_enter_is_not_wasted(void)
{
    write_file("map", "4 4 2 1 3 3\n2 2 2 0 3 5\n2 5 5 0 1 5\n1 9\n2 5\n5 1\n1 3\n");

    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja map --seed 1");
    pty_await_screen(pty, "Where would you like");
    assert_contains(pty_press(pty, "\r", "turn 1"), "room 3 3: There is nothing in this room!");

    /* The cursor does not carry over into the next match. */
    pty_press(pty, UP LEFT, "> [2 2]");
    shell_ok("while gamectl is playing; do gamectl move -q 2 2; done");
    pty_await_screen(pty, "same map");
    assert_contains(pty_press(pty, "same map\r", "turn 0"), "> [3 3]");
    pty_leave(pty);
}

static void test_earlier_messages(void)
{
    static const char both[] = "Ninja 1, room 1 3: You have found a JADE statue.\n"
                               "  Ninja 2, room 1 2: You have found a KATANA.\n";

    shell_ok("gamectl new ninja --seed 1 -q; gamectl move 1 3 -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play");
    pty_await_screen(pty, "turn 1");
    pty_press(pty, "12\r", both);
    assert_lacks(pty_press(pty, F2 "22\r", "room 2 2"), "KATANA");
    pty_leave(pty);

    shell_ok("gamectl undo -q; gamectl move 1 2 -q");
    g_autoptr(Pty) again = pty_start("exec gamectl play");
    pty_await_screen(again, both);
    assert_contains(again->output->str, ";2mNinja 1");
    pty_leave(again);
}

static void test_hint_hides_nothing(void)
{
    shell_ok("gamectl new ninja --seed 1 -q; printf '1 3\\n1 2\\n1 1\\n' | gamectl move -q -");

    g_autoptr(Pty) pty = pty_start("exec gamectl play");
    pty_await_screen(pty, "turn 3");
    assert_contains(pty_press(pty, "\t", "Hint: "), "Ninja 3, room 1 1");
    pty_resize(pty, 40, 12);
    assert_contains(pty_await_screen(pty, "\n Hint: "), "25%\n");
    pty_leave(pty);
}

static void test_labels_stay_over_their_columns(void)
{
    start_with_grid("-DKIND=HAS_LABELS");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    const char *screen = pty_await_screen(pty, "Which square?");
    assert_matches(screen, "^  A title\n\n      a  b  c .*\n   1\\[ A\\] \\.  \\.");
    pty_leave(pty);
}

static void test_tiles_grow(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    assert_contains(pty_press(pty, LEFT, "turn 1"), "U      U      @      X      O");
    pty_resize(pty, 140, 45);
    pty_await_screen(pty, "U            U            @            X            O");
    pty_resize(pty, 40, 12);
    pty_await_screen(pty, "U  U  @  X  O");
    pty_leave(pty);
}

static void test_whole_map(void)
{
    write_file("map", "3 3 9\nZNG\nNDC\nNNX\n");

    g_autoptr(Pty) pty = pty_start_oregon("map");
    assert_lacks(pty_press(pty, LEFT LEFT UP UP, "[menu]"), "grizzly");
    assert_matches(pty_press(pty, "r\r" END, "match ended"), "Z +N +G(.|\n)*walked");
    pty_leave(pty);
}

static void test_mouse(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play oregon");

    click(pty, pty_await_screen(pty, "[start]"), "start", 0);
    assert_contains(pty->output->str, "\033[?1000h");
    click(pty, pty_await_screen(pty, "turn 0"), "U      @", 0);
    click(pty, pty_await_screen(pty, "turn 1"), "left", 0);

    /* Neither the wheel nor another button plays. */
    g_autofree char *screen = g_strdup(pty_await_screen(pty, "[hunt]"));
    for (int button = 64; button < 68; button++)
        click(pty, screen, "retreat\n", button);
    click(pty, screen, "retreat\n", 1);
    click(pty, screen, "retreat\n", 2);
    click(pty, screen, "hunt]", 0);
    pty_await_screen(pty, "turn 3");
    pty_leave(pty);
    assert_output("left left hunt", "gamectl log | xargs");
    assert_contains(pty->output->str, "\033[?1000l");
}

static void test_wheel_scrolls(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    pty_await_screen(pty, " 1[ A]");
    assert_lacks(pty_press(pty, "\033[<65;9;9M\033[<65;9;9M\033[<65;9;9M", "\n  16 "), "[ A]");
    pty_press(pty, "\033[M`))\033[M`))\033[M`))", " 1[ A]");
    pty_leave(pty);
    assert_output("0", "gamectl get turn");
}

static void test_minesweeper(void)
{
    start_with("data/template/mines.c", "");

    g_autoptr(Pty) pty = pty_start("exec gamectl play mines --seed 1");
    assert_contains(pty_await_screen(pty, "> [1 1]"), "f flag");
    click(pty, pty_press(pty, RIGHT "f", "1  # [F]"), "#\n  4", 2);
    click(pty, pty_await_screen(pty, "turn 2"), "#\n  5", 0);
    pty_await_screen(pty, "turn 3");
    pty_press(pty, ":flag 1 2\r", "turn 4");
    pty_leave(pty);
    assert_output("flag 1 2,flag 3 9,4 9,flag 1 2", "gamectl log | paste -sd,");
}

static void test_columns_and_steady_tiles(void)
{
    start_with("tests/plugins/towers.c", "");

    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play towers", 30, 9);
    pty_await_screen(pty, "> [a]");
    assert_contains(pty_press(pty, DOWN RIGHT, "> [b]"), "   ^   [ ^  ]  ^\n   1   [ 1  ]  1\n");
    assert_contains(pty_press(pty, "\r\r\r\r\r\r\r\r\r", "turn 9"),
                    "   ^   [ ^  ]  ^\n   1   [512 ]  1\n");
    pty_leave(pty);
}

static void test_space_as_a_key(void)
{
    start_with("tests/plugins/towers.c", "");

    g_autoptr(Pty) pty = pty_start("exec gamectl play towers");
    assert_contains(pty_await_screen(pty, "> [a]"), "Space build c");
    pty_press(pty, "\177\033[15~\033[<0;1;1m \r", "turn 2");
    pty_leave(pty);
    assert_output("c a", "gamectl log | xargs");
}

static void test_faulty_scene_can_be_undone(void)
{
    start_with("tests/plugins/towers.c", "-DFAULT=CRASHES_AT_4");

    g_autoptr(Pty) pty = pty_start("exec gamectl play towers");
    pty_await_screen(pty, "> [a]");
    assert_contains(pty_press(pty, "\r\r", "turn 2"), "in scene(), it crashed");
    assert_contains(pty_press(pty, F2, "turn 1"), "^");
    pty_leave(pty);
}

static void test_control_characters(void)
{
    start_with("tests/plugins/towers.c", "-DFAULT=CONTROL_CHARACTERS");

    g_autoptr(Pty) pty = pty_start("exec gamectl play towers");
    assert_contains(pty_await_screen(pty, "Which tower?"), "\\x1b[2J");
    pty_leave(pty);
}

static void test_going_back(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play oregon");

    pty_await_screen(pty, "T R A I L");
    pty_press(pty, "?", "Lead your wagon");
    pty_press(pty, "\033", "T R A I L");
    pty_press(pty, "\r?", "Lead your wagon");
    pty_press(pty, "\033", "Which way");
    pty_press(pty, "why?", "> why?\n");
    pty_press(pty, "\033", ">  up  left\n");
    shell_ok("gamectl solve | gamectl move -q -");
    pty_await_screen(pty, "[menu]");
    pty_press(pty, "r\r", "Move 1 of");
    pty_press(pty, "\033", "[menu]");
    pty_leave(pty);
}

/* The daemon stops */

static void stop_daemon(Pty *pty)
{
    shell_ok("gamectl stop");
    pty_await_screen(pty, "The daemon has stopped.");
    g_assert_cmpint(shell(NULL, "gamectl status"), !=, 0);
}

static void test_next_key_goes_on(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    stop_daemon(pty);
    assert_lacks(pty_press(pty, LEFT, "turn 1"), "stopped");
    shell_ok("gamectl move right -q");
    pty_await_screen(pty, "turn 2");

    /* Neither a new size nor leaving is such a key. */
    stop_daemon(pty);
    pty_resize(pty, 70, 24);
    pty_await_screen(pty, "stopped");
    pty_leave(pty);
    pty_await(pty, "oregon-1 is kept");
    g_assert_cmpint(shell(NULL, "gamectl status"), !=, 0);
}

static void test_change_is_shown_first(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    pty_press(pty, LEFT, "turn 1");
    stop_daemon(pty);
    shell_ok("gamectl undo -q; gamectl move up -q");
    assert_contains(pty_press(pty, UP, "changed meanwhile"), "Position: (8, 7)");
    pty_leave(pty);
    assert_output("up", "gamectl log");
}

static void test_line_by_line_goes_on(void)
{
    shell_ok("gamectl new oregon -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play --plain");
    pty_await(pty, "Which way");
    shell_ok("gamectl stop");
    pty_type(pty, "left\r");
    pty_await(pty, "Position: (7, 8)");
    pty_type(pty, "quit\r");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
    assert_output("left", "gamectl log");
}

/* The game takes the daemon down after the second move, with a third pasted behind that. */
static void test_no_move_follows_a_loss(void)
{
    shell_ok("\"$SRC/tests/support/build-plugin.sh\" p/game.so tests/plugins/towers.c "
             "-DFAULT=CRASHES_AT_4 && GAMED_PLUGIN_PATH=p GAMED_ISOLATE=none gamectl start");

    g_autoptr(Pty) pty = pty_start("GAMED_PLUGIN_PATH=p exec gamectl play towers");
    pty_await_screen(pty, "turn 0");
    assert_contains(pty_press(pty, PASTE("a\na\nb\n") "\r", "The daemon has stopped."), "turn 1");
    pty_press(pty, "\r", "turn 2");
    pty_leave(pty);
    assert_output("a a", "gamectl log | xargs");
}

static void test_review_outlasts_the_daemon(void)
{
    shell_ok("gamectl new oregon -q; gamectl solve | gamectl move -q -");

    g_autoptr(Pty) pty = pty_start("exec gamectl play --review");
    pty_await_screen(pty, "Move 1 of");
    stop_daemon(pty);
    pty_press(pty, RIGHT, "Move 2 of");
    pty_press(pty, END, "walked");
    pty_leave(pty);
    assert_output("oregon-1", "gamectl list -q");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/scenes/oregon-panel", test_oregon_panel);
    pty_add_test("/scenes/encounter-keys", test_encounter_keys);
    pty_add_test("/scenes/starving-is-confirmed", test_starving_is_confirmed);
    pty_add_test("/scenes/ninja", test_ninja);
    pty_add_test("/scenes/first-enter-is-not-wasted", test_first_enter_is_not_wasted);
    pty_add_test("/scenes/earlier-messages", test_earlier_messages);
    pty_add_test("/scenes/tiles-grow", test_tiles_grow);
    pty_add_test("/scenes/whole-map", test_whole_map);
    pty_add_test("/scenes/mouse", test_mouse);
    pty_add_test("/scenes/wheel-scrolls", test_wheel_scrolls);
    pty_add_test("/scenes/minesweeper", test_minesweeper);
    pty_add_test("/scenes/columns-and-steady-tiles", test_columns_and_steady_tiles);
    pty_add_test("/scenes/control-characters", test_control_characters);
    pty_add_test("/scenes/going-back", test_going_back);
    pty_add_test("/scenes/next-key-goes-on", test_next_key_goes_on);
    pty_add_test("/scenes/change-is-shown-first", test_change_is_shown_first);
    pty_add_test("/scenes/no-move-follows-a-loss", test_no_move_follows_a_loss);
    pty_add_test("/scenes/review-outlasts-the-daemon", test_review_outlasts_the_daemon);
    pty_add_test("/scenes/hint-hides-nothing", test_hint_hides_nothing);
    pty_add_test("/scenes/labels-stay-over-their-columns", test_labels_stay_over_their_columns);
    pty_add_test("/scenes/line-by-line-goes-on", test_line_by_line_goes_on);
    pty_add_test("/scenes/space-as-a-key", test_space_as_a_key);
    pty_add_test("/scenes/faulty-scene-can-be-undone", test_faulty_scene_can_be_undone);
    return g_test_run();
}
