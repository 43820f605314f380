/* What `gamectl play` shows in windows of every size. */
#include "../support/pty.h"

#include "play/layout.h"
#include "play/lines.h"

#define PAGE_UP "\033[5~"
#define PAGE_DOWN "\033[6~"
#define HOME "\033[H"
#define END "\033[F"
#define SHIFT_LEFT "\033[1;2D"

static json_t *ask(const char *command)
{
    g_autofree char *output = shell_output("gamectl %s --json", command);

    return json_loads(output, 0, NULL);
}

/* The words of a text, with one space around each. */
static char *words_of(const char *text)
{
    g_autoptr(GRegex) gaps = g_regex_new("(\\s|\033\\[\\d+m)+", 0, 0, NULL);
    g_autofree char *padded = g_strconcat(" ", text, " ", NULL);

    return g_regex_replace_literal(gaps, padded, -1, 0, " ", 0, NULL);
}

static void assert_has_words(const char *screen, const char *text)
{
    g_autofree char *shown = words_of(screen);
    g_autofree char *wanted = words_of(text);

    assert_contains(shown, wanted);
}

static void test_help_is_wrapped_and_paged(void)
{
    g_autoptr(json_t) rules = ask("rules oregon");
    g_auto(GStrv) words = g_strsplit_set(jsontext_get_string(rules, "instructions"), " \n", -1);

    shell_ok("gamectl new oregon");
    for (int columns = 40; columns <= 60; columns += 20) {
        g_autoptr(Pty) pty = pty_start_sized("exec gamectl play", columns, 12 * (columns / 20 - 1));
        g_autoptr(GString) seen = g_string_new(NULL);

        pty_await_screen(pty, "Which way");
        for (const char *page = pty_press(pty, "help\r", "Enter for more:");;
             page = pty_press(pty, "\r", "Enter")) {
            g_string_append(seen, page);
            if (strstr(page, "Press Enter to go on."))
                break;
        }
        for (char **word = words; *word; word++)
            assert_has_words(seen->str, *word);
        assert_has_words(seen->str, "to Oregon, Z, before your food runs out.");
        assert_contains(seen->str, "H hare +5");
        pty_press(pty, "\r", "Which way");
        pty_leave(pty);
    }
}

static void test_art_is_cropped(void)
{
    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play ninja", 40, 24);
    const char *screen = pty_await_screen(pty, "built-in temple");

    assert_contains(screen, "_________|_____|_|_____|_________\n");
    assert_has_words(screen, "A R T I F A C T   R E T R I E V A L");
    assert_has_words(screen, "four ninjas, and dawn on its way.");
    pty_leave(pty);

    /* In a low window the picture goes, and Enter still answers the question. */
    g_autoptr(Pty) low = pty_start_sized("exec gamectl play ninja", 40, 12);
    pty_await_screen(low, "built-in temple");
    pty_press(low, "\r", "send ninja 1?");
    pty_leave(low);
}

static void assert_in_order(const char *screen, const char *const *parts)
{
    for (const char *rest = screen; *parts; parts++) {
        assert_contains(rest, *parts);
        rest = strstr(rest, *parts);
    }
}

static void test_ninja_in_small_windows(void)
{
    static const Size sizes[] = {{200, 60}, {80, 24}, {80, 20}, {80, 16}, {60, 14}, {40, 12}};

    shell_ok("gamectl new ninja");
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Pty) pty = pty_start_sized("exec gamectl play", sizes[i].columns, sizes[i].rows);

        assert_in_order(pty_await_screen(pty, "send ninja 1?"),
                        (const char *const[]){"2 hours left", "Stealth", "    1       2       3",
                                              "1 |   4s      1s      3s    |",
                                              "2 |   1s      2s      3s    |",
                                              "3 |   1s      5s      1s    |", "Where", NULL});
        pty_leave(pty);
    }
}

static void test_scrolling_with_no_player(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play grid", 60, 20);
    assert_contains(pty_await_screen(pty, " 1 | A  ."), "Arrows scroll");
    assert_lacks(pty_press(pty, DOWN RIGHT, " 2 : .  ."), " A ");
    pty_press(pty, END END END PAGE_UP, ".  B  |");
    pty_press(pty, PAGE_DOWN PAGE_DOWN PAGE_DOWN PAGE_DOWN, ".  D  |");

    /* A move leaves it where it is. */
    assert_contains(pty_press(pty, "36 35\r", "turn 1"), "#  D  |");
    pty_press(pty, HOME HOME HOME, "36 | C  .");
    pty_leave(pty);
}

static void test_scrolling_with_no_legend(void)
{
    start_with_grid("-DKIND=NO_LEGEND");

    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play grid", 60, 20);
    pty_await_screen(pty, "  A . .");
    pty_press(pty, END, ". . B\n");
    pty_press(pty, PAGE_DOWN PAGE_DOWN, ". . D\n");
    assert_contains(pty_press(pty, HOME, "  C . ."), "Which square?");
    pty_leave(pty);
}

static void test_scrolling_round_a_player(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("--set viewport=101");

    pty_press(pty, SHIFT_LEFT SHIFT_LEFT, "U @ O O O O O O O :");
    pty_type(pty, PAGE_UP);
    while (strstr(pty_await_screen(pty, "turn 0"), "U @"))
        continue;
    assert_contains(pty_press(pty, LEFT, "turn 1"), "U @ X O O O O O O O O :");
    pty_leave(pty);
}

static void test_refusal_among_many_moves(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    pty_await_screen(pty, "Which square?");

    const char *screen = pty_press(pty, "99 99\r", "There is no such square.\n");
    assert_contains(screen, "You can: 1 1, 1 2, ");
    g_assert_true(g_regex_match_simple(", and 12\\d\\d more\n", screen, 0, 0));
    pty_leave(pty);
    assert_output("1", "echo 99 99 | gamectl play | grep -cE '^There is no such square.{20,120}$'");
}

static char *lay_out(const Scene *scene, Size window, Scroll *scroll)
{
    Editor editor;

    editor_init(&editor);
    editor_replace(&editor, window.rows % 2 ? "" : "語語語語語語語語語語語語 typed\npasted");

    const Frame frame =
        layout_scene(scene, &(Controls){.editor = &editor, .scroll = scroll}, window);
    g_assert_cmpint(frame.lines->len, ==, window.rows);
    g_assert_cmpint(lines_widest(frame.lines), <=, window.columns);
    g_assert_true(frame.cursor_row >= 0 && frame.cursor_row < window.rows);
    g_assert_true(frame.cursor_column >= 0 && frame.cursor_column < window.columns);
    g_ptr_array_add(frame.lines, NULL);

    char *screen = g_strjoinv("\n", (char **)frame.lines->pdata);
    g_ptr_array_unref(frame.lines);
    editor_clear(&editor);
    return screen;
}

/* From 40x12 on, `essence` is on the screen and no board is cropped. */
static void check_every_size(const Scene *scene, const char *essence)
{
    for (int columns = 1; columns <= 100; columns += columns < 10 ? 1 : 6) {
        for (int rows = 1; rows <= 30; rows++) {
            Scroll scroll = {0};
            g_autofree char *screen = lay_out(scene, (Size){columns, rows}, &scroll);

            if (columns >= 40 && rows >= 12) {
                assert_has_words(screen, essence);
                g_assert_false(scene->view && scroll_hides_any(&scroll));
            }
        }
    }
}

static void check_game(const char *game, const char *figure, const char *verdict)
{
    g_autofree char *rules_command = g_strconcat("rules ", game, NULL);
    g_autofree char *new_command = g_strconcat("new --seed 1 ", game, NULL);
    g_autoptr(json_t) rules = ask(rules_command);
    g_autoptr(json_t) start = ask(new_command);
    const char *instructions = jsontext_get_string(rules, "instructions");

    shell_ok("while gamectl is playing; do gamectl solve | gamectl move -; done");

    g_autoptr(json_t) end = ask("show");
    check_every_size(&(Scene){.rules = rules, .view = start, .prompt = ""}, figure);
    check_every_size(&(Scene){.rules = rules,
                              .view = end,
                              .page = jsontext_get_string(rules, "win_screen"),
                              .style = "green",
                              .summary = "One line.\nAnother.",
                              .prompt = "Next?"},
                     verdict);
    check_every_size(&(Scene){.rules = rules,
                              .page = jsontext_get_string(rules, "splash"),
                              .style = "cyan",
                              .prompt = "Start?"},
                     "Start?");

    /* Every word, in order, at every width. */
    for (int columns = 40; columns <= 80; columns++) {
        g_autofree char *screen = lay_out(&(Scene){.page = instructions, .prompt = ""},
                                          (Size){columns, 99}, &(Scroll){0});

        assert_has_words(screen, instructions);
    }
}

static void test_every_size(void)
{
    check_game("oregon", "Food: 40", "YOU WIN! You reached Oregon with 40 food left.");
    check_game("ninja", "Stealth", "You have retrieved all of the relics!");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/screens/help-is-wrapped-and-paged", test_help_is_wrapped_and_paged);
    sandbox_add_test("/screens/art-is-cropped", test_art_is_cropped);
    sandbox_add_test("/screens/scrolling-with-no-legend", test_scrolling_with_no_legend);
    sandbox_add_test("/screens/scrolling-round-a-player", test_scrolling_round_a_player);
    sandbox_add_test("/screens/every-size", test_every_size);
    sandbox_add_test("/screens/ninja-in-small-windows", test_ninja_in_small_windows);
    sandbox_add_test("/screens/scrolling-with-no-player", test_scrolling_with_no_player);
    sandbox_add_test("/screens/refusal-among-many-moves", test_refusal_among_many_moves);
    return g_test_run();
}
