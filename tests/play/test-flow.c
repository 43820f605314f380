/* The way through `gamectl play`: maps, hints and other windows. */
#include "../support/pty.h"

/* To the left is Oregon past a hare, for 14; above is a shorter way, for 9. */
static const char small_trail[] = "2 3 9\nZN\nHX\n";

static char *current_map(void)
{
    return shell_output("gamectl export --format '{map}'");
}

static void test_new_map_from_the_menu_and_the_end(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play oregon --seed 7");

    pty_await_screen(pty, "[start] new map");
    pty_press(pty, "n\r", "oregon-1, turn 0");

    g_autofree char *first = current_map();
    assert_output(first, "gamectl generate oregon --seed 7 --format '{map}'");
    shell_ok("gamectl solve | gamectl move -");
    pty_await_screen(pty, "[menu]");
    pty_press(pty, "n\r", "oregon-2, turn 0");

    g_autofree char *second = current_map();
    g_assert_cmpstr(first, !=, second);

    /* `start` is still the map that the command line asked for. */
    shell_ok("gamectl solve | gamectl move -");
    pty_await_screen(pty, "W E L C O M E");
    pty_press(pty, "\rs\r", "oregon-3, turn 0");
    pty_leave(pty);

    g_autofree char *third = current_map();
    assert_output(third, "gamectl rules oregon --format '{builtin_map}'");
}

static void test_new_map_at_the_prompt(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 7 --set hours=3");

    pty_await_screen(pty, "[start] new map");
    pty_press(pty, "n\r", "You have 3 hours left");
    pty_leave(pty);

    g_autofree char *map = current_map();
    assert_output(map, "gamectl generate ninja --seed 7 --set hours=3 --format '{map}'");

    /* A file of that name comes first. */
    shell_ok("gamectl generate ninja --seed 8 >n && echo n | gamectl play ninja");

    g_autofree char *from_file = current_map();
    assert_output(from_file, "gamectl generate ninja --seed 8 --format '{map}'");
}

static void test_dragged_and_completed_files(void)
{
    g_autofree char *here = g_get_current_dir();
    g_autofree char *quoted = g_strdup_printf("\"%s/a b/c.txt\" \r", here);
    g_autofree char *uri = g_strdup_printf("\033[200~file://%s/a%%20b/c.txt\033[201~\r", here);
    const char *const ways[] = {quoted,          uri,         "a\\ b/c.txt \r", "'a b/c.txt' \r",
                                "~/a b/c.txt\r", "a\tc.\t\r", "\"a \tc.\t\r",   "a\\ b/c.\t\r"};

    shell_ok("mkdir 'a b' && touch 'a b/cd' && gamectl generate ninja --seed 3 >'a b/c.txt'");

    g_autofree char *map = shell_output("gamectl generate ninja --seed 3 --format '{map}'");
    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autoptr(Pty) pty = pty_start("exec gamectl play ninja");

        pty_await_screen(pty, "Name of the map file");
        if (i == 0)
            assert_contains(pty_press(pty, "a\t\t", "c.txt  cd"), "> a b/c\n");
        pty_type(pty, "\025");
        pty_press(pty, ways[i], "turn 0");
        pty_leave(pty);
        assert_output(map, "gamectl export --format '{map}'");
    }
}

static void test_other_windows(void)
{
    write_file("map", small_trail);

    g_autoptr(Pty) pty = pty_start_oregon("map");
    pty_press(pty, "le", "> le\n");
    shell_ok("gamectl move up");
    assert_contains(pty_await_screen(pty, "turn 1"), "> le\n");
    pty_press(pty, "\r", "W E L C O M E");
    pty_press(pty, "undo\r", "turn 1");
    shell_ok("gamectl undo");
    pty_await_screen(pty, "turn 0");
    shell_ok("gamectl move up && gamectl move left");
    pty_await_screen(pty, "W E L C O M E");
    shell_ok("gamectl undo");
    assert_contains(pty_await_screen(pty, "turn 1"), "Which way");

    /* The match before is not this one's business. */
    pty_press(pty, LEFT "\rs\r", "oregon-2, turn 0");
    shell_ok("gamectl rm oregon-1 && gamectl move up");
    pty_await_screen(pty, "oregon-2, turn 1");
    shell_ok("gamectl rm oregon-2");
    pty_assert_restored(pty, 1);
    pty_await(pty, "oregon-2");
}

static void test_warning_comes_once(void)
{
    shell_ok("gamectl new oregon");

    g_autoptr(Pty) pty = pty_start("GAMED_PLUGIN_TIMEOUT=77 exec gamectl play");
    pty_await(pty, "has no effect");

    const gsize after_first = pty->seen;
    pty_await_screen(pty, "turn 0");
    pty_leave(pty);
    assert_lacks(pty->output->str + after_first, "has no effect");
}

static void test_coordinates_without_a_space(void)
{
    start_with_grid("");
    assert_output("1 3,2 1", "printf '\\n13\\n14\\n21\\n' | gamectl play ninja >out; "
                             "gamectl log | paste -sd,");

    /* 111 could be either of two. */
    assert_output("1 1,36 36", "printf '11\\n111\\n3636\\n' | gamectl play grid >out; "
                               "gamectl log | paste -sd,");
}

static void test_fair_hint(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --random --seed 2");

    assert_contains(pty_await_screen(pty, "turn 0"), "hint");

    g_autofree char *hint = shell_output("gamectl hint --format 'Hint: {move}.'");
    const char *screen = pty_press(pty, "hint\r", hint);
    assert_contains(screen, "Following the hints wins");
    assert_contains(screen, "% of the maps that look like this one.");
    assert_lacks(screen, "everything");
    pty_leave(pty);
}

static void test_hint_from_a_solver(void)
{
    start_with_grid("-DKIND=SOLVES");
    assert_output("Hint: 2 2.\nThis hint looks at everything, even what is hidden from you.",
                  "echo hint | gamectl play grid | grep -A1 Hint");
}

static void test_no_hint(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    assert_lacks(pty_await_screen(pty, "F2 undo  ? help"), "hint");
    assert_lacks(pty_press(pty, "\thelp\r", "Mark three"), "hint");
    pty_press(pty, "\rhint\r", "This game has no hints.");
    pty_leave(pty);
}

static void assert_fails(int status, const char *cause, const char *command)
{
    g_autofree char *output = NULL;

    g_assert_cmpint(shell(&output, "%s </dev/null", command), ==, status);
    assert_contains(output, cause);
}

static void test_file_finds_its_game(void)
{
    write_file("trail", small_trail);
    write_file("neither.txt", "1 2 3\n");
    shell_ok("gamectl generate ninja --seed 3 >temple.txt; cp temple.txt oregon");
    assert_output("ninja 5", "gamectl play temple.txt --set hours=5 </dev/null >out; "
                             "gamectl show --format '{game} {hours_left}'");
    assert_output("oregon 9", "echo s | gamectl play trail >out; "
                              "gamectl show --format '{game} {food}'");
    assert_output("oregon 40", "echo s | gamectl play oregon >out; "
                               "gamectl show --format '{game} {food}'");
    assert_output("3", "gamectl list -q | wc -l");

    assert_fails(1, "neither.txt is not a map for any game. [ninja] line 1: found 3 numbers",
                 "gamectl play neither.txt");
    assert_fails(1, " [oregon] ", "gamectl play neither.txt");
    assert_fails(1, "cannot read missing.txt", "gamectl play missing.txt");
    assert_fails(1, "no game", "gamectl play ninj");
    assert_fails(1, "hours", "gamectl play trail --set hours=5");
    assert_fails(2, "not both", "gamectl play trail --random");
}

/* The grid comes first by name, so it matters which games are in workers. */
static void assert_game_of_file(const char *game, const char *file, const char *isolate,
                                const char *flags)
{
    g_autofree char *before = g_strdup(g_getenv("GAMED_ISOLATE"));

    g_setenv("GAMED_ISOLATE", isolate, TRUE);
    start_with_grid(flags);
    assert_output(game, "echo s | gamectl play %s >out; gamectl get game; gamectl stop", file);
    if (before)
        g_setenv("GAMED_ISOLATE", before, TRUE);
    else
        g_unsetenv("GAMED_ISOLATE");
}

static void test_file_and_outside_games(void)
{
    write_file("trail", small_trail);
    write_file("other", "anything\n");
    assert_game_of_file("oregon", "trail", "auto", "-DKIND=TAKES_ANY_MAP");
    assert_game_of_file("grid", "other", "auto", "-DKIND=TAKES_ANY_MAP");
    assert_game_of_file("oregon", "trail", "all", "-DKIND=CRASHES_ON_A_MAP");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/play/new-map-from-the-menu-and-the-end", test_new_map_from_the_menu_and_the_end);
    pty_add_test("/play/new-map-at-the-prompt", test_new_map_at_the_prompt);
    pty_add_test("/play/dragged-and-completed-files", test_dragged_and_completed_files);
    sandbox_add_test("/play/hint-from-a-solver", test_hint_from_a_solver);
    pty_add_test("/play/no-hint", test_no_hint);
    sandbox_add_test("/play/file-finds-its-game", test_file_finds_its_game);
    pty_add_test("/play/other-windows", test_other_windows);
    pty_add_test("/play/warning-comes-once", test_warning_comes_once);
    sandbox_add_test("/play/coordinates-without-a-space", test_coordinates_without_a_space);
    pty_add_test("/play/fair-hint", test_fair_hint);
    sandbox_add_test("/play/file-and-outside-games", test_file_and_outside_games);
    return g_test_run();
}
