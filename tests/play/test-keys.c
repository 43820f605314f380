/* Playing with the arrow keys and Enter, the other keys, and typed words beside them. */
#include "../support/pty.h"

static void test_menus_are_rows(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play");

    pty_await_screen(pty, "> [ninja]\n");
    pty_press(pty, DOWN, "> [oregon]\n");
    pty_press(pty, "\r", "> [start] new map  instructions  quit\n");
    assert_contains(pty_press(pty, LEFT RIGHT RIGHT "\r", "Lead your wagon"), "> [start]");
    pty_press(pty, "\r", "oregon-1, turn 0");
    pty_leave(pty);
}

static void test_held_arrow_crosses_no_river(void)
{
    static const struct {
        const char *map;
        const char *key;
    } ways[] = {
        {"2 3 99\nZN\nRX\n", LEFT},
        {"2 3 99\nZR\nNX\n", UP},
        {"2 3 99\nXR\nNZ\n", RIGHT},
        {"2 3 99\nXN\nRZ\n", DOWN},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(ways); i++) {
        write_file("map", ways[i].map);

        g_autoptr(Pty) pty = pty_start_oregon("map");
        for (int repeat = 0; repeat < 20; repeat++)
            pty_type(pty, ways[i].key);
        pty_press(pty, "x", "> x\n");
        assert_contains(pty_press(pty, "\177", "> [cross] retreat\n"), "turn 1\n");
        pty_press(pty, "\r", "turn 2");
        pty_leave(pty);
        assert_output("cross", "gamectl log | tail -1");
    }
}

static void test_cursor_on_a_board(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --random --seed 2");

    assert_lacks(pty_await_screen(pty, "> [2 2]"), "1 2, 1 3");
    assert_contains(pty_press(pty, UP UP LEFT, "> [1 1]"), "1 [  ");
    pty_press(pty, RIGHT RIGHT RIGHT DOWN, "> [2 3]");

    /* It stays where it was, also through a move that is typed. */
    assert_contains(pty_press(pty, "\r", "turn 1"), "> [2 3]");
    pty_press(pty, LEFT "\r", "turn 2");
    assert_contains(pty_press(pty, UP "31\r", "turn 3"), "> [1 2]");
    pty_leave(pty);
    assert_output("2 3,2 2,3 1", "gamectl log | paste -sd,");
}

static void test_a_hint_selects_its_move(void)
{
    static const char *const games[] = {"ninja", "oregon"};

    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *hinted = shell_output(
            "gamectl new %s --random --seed 1 -q; while gamectl is playing; do "
            "gamectl hint | gamectl move -q -; done; gamectl log; gamectl fork --turn 0 -q",
            games[i]);
        g_auto(GStrv) moves = g_strsplit(hinted, "\n", -1);
        g_autoptr(Pty) pty = pty_start("exec gamectl play");

        pty_await_screen(pty, "Tab hint  F2 undo  ? help");
        for (guint turn = 0; moves[turn]; turn++) {
            g_autofree char *selected = g_strdup_printf("[%s]", moves[turn]);
            g_autofree char *next = g_strdup_printf("turn %u\n", turn + 1);

            assert_contains(pty_press(pty, turn % 2 ? "hint\r" : "\t", "Hint: "), selected);
            pty_press(pty, "\r", next);
        }
        pty_leave(pty);
        assert_output(hinted, "gamectl log");
    }
}

static void test_undo_and_help_keys(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    pty_press(pty, LEFT, "turn 1");
    assert_lacks(pty_press(pty, "half" F2, "turn 0"), "half");
    pty_press(pty, F1, "Lead your wagon");
    pty_press(pty, "\r\r", "Which way");
    pty_press(pty, "?", "Lead your wagon");
    pty_leave(pty);
}

static void test_a_key_is_no_move(void)
{
    start_with_grid("-DKIND=HAS_WORDS");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    pty_await_screen(pty, "> [1 1] undo  quit\n");
    pty_press(pty, "undo\rquit\r", "turn 2");
    pty_press(pty, F2, "turn 1");
    pty_leave(pty);
    assert_output("undo", "gamectl log");
}

static void test_quit_keeps_the_match(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("");

    pty_type(pty, LEFT "quit\r");
    pty_assert_restored(pty, 0);
    pty_await(pty, "oregon-1 is kept");
    assert_output("oregon-1 is kept; `gamectl play` takes it up again.\nplaying 2",
                  "printf 'right\\nquit\\nleft\\n' | gamectl play | tail -1; "
                  "gamectl show --format '{status} {turn}'");
    assert_output("oregon-1 is kept; `gamectl play -m oregon-1` takes it up again.",
                  "gamectl new ninja -q; echo quit | gamectl play -m oregon-1 | tail -1");
}

static void test_vi_keys(void)
{
    static const char *const commands[] = {"GAMECTL_KEYS=vi exec gamectl play oregon map",
                                           "exec gamectl play oregon map --keys vi"};

    write_file("map", "3 3 9\nZNN\nNNH\nNNX\n");
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(Pty) pty = pty_start(commands[i]);

        assert_contains(pty_await_screen(pty, "hjkl choose"), ": type");
        pty_press(pty, "lh\rhkjlk", "> [hunt]");
        pty_press(pty, ":hu", ": hu\n");
        pty_press(pty, "\r:\177:junk\033j:left\r" PASTE("left") "\r", "turn 9");
        pty_leave(pty);
        assert_output("left up down right up hunt down left left", "gamectl log | xargs");
    }

    g_autoptr(Pty) usual = pty_start("GAMECTL_KEYS=vi exec gamectl play --keys arrows");
    pty_await_screen(usual, "Arrows move");
    pty_press(usual, "hjk:", "> hjk:\n");
    pty_type(usual, "\025");
    pty_leave(usual);
    assert_output("gamectl: --keys is 'ed'; give arrows or vi\n2\n"
                  "gamectl: GAMECTL_KEYS is 'ed'; set it to arrows or vi\n2",
                  "gamectl play --keys ed; echo $?; GAMECTL_KEYS=ed gamectl play; echo $?");
}

static void test_vi_keys_type_a_file_name(void)
{
    shell_ok("gamectl generate ninja --seed 2 >hall");

    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --keys vi");
    pty_await_screen(pty, "Name of the map file");
    pty_press(pty, "hall\r", "turn 0");
    pty_press(pty, "kkjl\r", "turn 1");
    pty_leave(pty);
    assert_output("2 3", "gamectl log");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/keys/menus-are-rows", test_menus_are_rows);
    pty_add_test("/keys/held-arrow-crosses-no-river", test_held_arrow_crosses_no_river);
    pty_add_test("/keys/cursor-on-a-board", test_cursor_on_a_board);
    pty_add_test("/keys/a-hint-selects-its-move", test_a_hint_selects_its_move);
    pty_add_test("/keys/undo-and-help", test_undo_and_help_keys);
    pty_add_test("/keys/a-key-is-no-move", test_a_key_is_no_move);
    pty_add_test("/keys/quit-keeps-the-match", test_quit_keeps_the_match);
    pty_add_test("/keys/vi", test_vi_keys);
    pty_add_test("/keys/vi-types-a-file-name", test_vi_keys_type_a_file_name);
    return g_test_run();
}
