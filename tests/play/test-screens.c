/* What `gamectl play` shows in windows of every size. */
#include "../support/pty.h"

#define PAGE_UP "\033[5~"
#define PAGE_DOWN "\033[6~"
#define SHIFT_LEFT "\033[1;2D"

static json_t *ask(const char *command)
{
    g_autofree char *output = shell_output("gamectl %s --json", command);

    return json_loads(output, 0, NULL);
}

/* The words of a text, with one space around each, and without the marks in a screen's margins. */
static char *words_of(const char *text)
{
    g_autoptr(GRegex) gaps = g_regex_new("((?<=^.{39})[v^>]$|\\s)+", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *padded = g_strconcat("\n", text, "\n", NULL);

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
    const char *instructions = jsontext_get_string(rules, "instructions");
    g_auto(GStrv) words = g_strsplit_set(instructions, " \n", -1);
    g_autoptr(GString) seen = g_string_new(NULL);

    shell_ok("gamectl new oregon");

    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play", 40, 12);
    pty_await_screen(pty, "Which way");
    for (const char *page = pty_press(pty, F1, "Press Enter");; page = pty_press(pty, "\r", "")) {
        g_string_append(seen, page);
        if (!strstr(page, "PgDn more"))
            break;
    }
    for (char **word = words; *word; word++)
        assert_has_words(seen->str, *word);
    pty_press(pty, "\r", "Which way");
    pty_leave(pty);

    /* Every word, in order, at many widths. */
    for (int columns = 41; columns <= 80; columns += 3) {
        g_autoptr(Pty) tall = pty_start_sized("exec gamectl play", columns, 60);

        pty_await_screen(tall, "Which way");

        const char *page = pty_press(tall, F1, "Press Enter");
        assert_has_words(page, instructions);
        pty_leave(tall);
    }
}

static void test_art_is_not_wrapped(void)
{
    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play ninja", 40, 24);
    const char *screen = pty_await_screen(pty, "built-in temple");

    assert_contains(screen, "|_____|_|_____|________");
    assert_has_words(screen, "four ninjas, and dawn on its way.");
    pty_leave(pty);

    /* In a low window the picture goes, and Enter still answers the question. */
    g_autoptr(Pty) low = pty_start_sized("exec gamectl play ninja", 40, 12);
    assert_contains(pty_await_screen(low, "built-in temple"), "Nine rooms");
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

static const struct {
    int columns;
    int rows;
} sizes[] = {{140, 45}, {80, 24}, {80, 20}, {80, 16}, {60, 14}, {40, 12}};

static void test_both_games_in_every_window(void)
{
    shell_ok("gamectl new ninja --name n; gamectl new oregon --name o; gamectl move up; "
             "gamectl move left");
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autoptr(Pty) ninja =
            pty_start_sized("exec gamectl play -m n", sizes[i].columns, sizes[i].rows);
        g_autoptr(Pty) oregon =
            pty_start_sized("exec gamectl play -m o", sizes[i].columns, sizes[i].rows);

        const char *screen = pty_await_screen(ninja, "send ninja 1?");
        assert_in_order(screen, (const char *const[]){"2 hours left", "Search", "Stealth", "Caught",
                                                      "17%", "25%", "Where", "? help", NULL});
        assert_matches(screen, "1 +4s +1s +3s(.|\n)*2 +1s *\\[ *2s *\\] *3s(.|\n)*3 +1s +5s +1s");
        assert_matches(screen, "Relics.* 0 of 4");

        screen = pty_await_screen(oregon, "[hunt]");
        assert_in_order(screen, (const char *const[]){"Food", " 40\n", "Position: (8, 7)", "a hare",
                                                      "Will you", "? help", NULL});
        assert_matches(screen, "(U +U +U +O +O(.|\n)*){2}U +\\[ *H *\\] +@ +O +O(.|\n)*"
                               "U +U +X +O +O(.|\n)*O +O +O +O +O");
        pty_leave(ninja);
        pty_leave(oregon);
    }
}

static void test_narrow_ending_breaks_no_word(void)
{
    g_autoptr(Pty) pty =
        pty_start_sized("exec gamectl play ninja --random --seed 2 --set hours=1", 40, 40);

    pty_await_screen(pty, "turn 0");

    const char *screen = pty_press(pty, "11\r11\r11\r11\r", "[leave]");
    g_autofree char *last_words = shell_output("gamectl get text");
    assert_has_words(screen, last_words);
    pty_type(pty, "\r");
    pty_assert_restored(pty, 0);
    pty_await(pty, "--random`.");

    g_autofree char *left = emulator_read(pty->emulator);
    assert_has_words(left, last_words);
    assert_has_words(left, "The master says nothing, and hands you a broom.");
    assert_has_words(left, "For a new map, `gamectl play ninja --random`.");
}

static void test_scrolling_with_no_player(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play grid", 60, 20);
    assert_contains(pty_await_screen(pty, " 1[ A] ."), "PgDn more");
    pty_press(pty, END END END, ".  B");
    pty_press(pty, PAGE_DOWN PAGE_DOWN PAGE_DOWN, ".  D");

    pty_press(pty, HOME HOME HOME, "36  C  .");

    /* The cursor is always in sight. */
    pty_press(pty, UP, " 1[ A] .");
    for (int i = 0; i < 40; i++)
        pty_type(pty, DOWN RIGHT);
    assert_contains(pty_await_screen(pty, "> [36 36]"), ".[ D]");
    pty_leave(pty);
}

static void test_scrolling_with_no_legend(void)
{
    start_with_grid("-DKIND=NO_LEGEND");

    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play grid", 60, 20);
    assert_contains(pty_await_screen(pty, "  A . ."), "You can type: 1 1, 1 2, ");
    assert_lacks(pty_press(pty, DOWN, "^\n"), "A . .");
    pty_press(pty, UP END, ". . B\n");
    pty_press(pty, PAGE_DOWN PAGE_DOWN, ". . D\n");
    assert_contains(pty_press(pty, HOME, "  C . ."), "Which square?");
    pty_leave(pty);
}

static void test_scrolling_round_a_player(void)
{
    g_autoptr(Pty) pty = pty_start_oregon("--set viewport=101");

    assert_contains(pty_press(pty, SHIFT_LEFT SHIFT_LEFT, "U U @ O O O O O O O O   "), "Food");
    pty_press(pty, PAGE_UP, "O O O O O O O O O O O O O O O O O O O O     U U U U @");
    assert_contains(pty_press(pty, LEFT, "turn 1"), "U @ X O O O O O O O O   ");
    pty_leave(pty);
}

static void test_refusal_among_many_moves(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    pty_await_screen(pty, "Which square?");
    pty_press(pty, "99 99\r", "There is no such square.\n");
    pty_leave(pty);
    assert_output("1", "echo 99 99 | gamectl play | grep -cE '^There is no such square.{20,120}$'");
}

/* It lives through any window, and is as before when the old one is back. */
static void squeeze(Pty *pty, const char *keys, const char *expected)
{
    g_autofree char *before = g_strdup(pty_press(pty, keys, expected));

    for (int columns = 2; columns <= 50; columns += columns < 6 ? 1 : 11) {
        for (int rows = 1; rows <= 16; rows += rows < 6 ? 1 : 5) {
            pty_resize(pty, columns, rows);
            pty_await_screen(pty, "");
        }
    }
    pty_resize(pty, 80, 24);
    pty_await_screen(pty, before);
}

static void test_any_size(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 1 --set hours=1");

    squeeze(pty, "", "Name of the map file");
    squeeze(pty, "\r\t語語語語語語語語語語語語 typed" PASTE("\npasted"), "pasted\n");
    squeeze(pty, "\02511\r11\r11\r11\r", "[leave]");
    squeeze(pty, "r\r" END, "match ended");
    pty_leave(pty);
}

static void assert_readable(const Pty *pty)
{
    g_assert_cmpfloat(emulator_least_contrast(pty->emulator, TRUE), >=, 3);
    g_assert_cmpfloat(emulator_least_contrast(pty->emulator, FALSE), >=, 3);
}

/* A legend has every symbol of its game. The grid's asks for yellow and for white. */
static void test_colours_on_white_and_black(void)
{
    static const char *const terminals[] = {"xterm", "xterm-256color", "xterm-direct"};
    static const char *const games[] = {"ninja", "oregon", "grid"};

    /* Not every system's database has this one. */
    write_file("direct", "xterm-direct|direct colour, RGB, colors#0x1000000, pairs#0x10000,\n"
                         " setaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                         " setab=\\E[48;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                         " use=xterm,\n");
    shell_ok("mkdir .terminfo && tic -x -o .terminfo direct && ln -s x .terminfo/78");
    start_with_grid("");
    for (gsize i = 0; i < G_N_ELEMENTS(terminals) * G_N_ELEMENTS(games); i++) {
        g_autofree char *command = g_strdup_printf(
            "export TERM=%s; gamectl new %s && exec gamectl play", terminals[i % 3], games[i / 3]);
        g_autoptr(Pty) pty = pty_start_sized(command, 140, 50);

        pty_await(pty, "?\r\n");
        assert_readable(pty);
        pty_await_screen(pty, "turn 0");
        pty_press(pty, "nonsense\r", i / 3 < 2 ? "'nonsense'" : "no such square");
        assert_readable(pty);
        g_assert_cmpfloat(emulator_least_contrast(pty->emulator, TRUE), <, 20);
        pty_leave(pty);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/screens/help-is-wrapped-and-paged", test_help_is_wrapped_and_paged);
    pty_add_test("/screens/art-is-not-wrapped", test_art_is_not_wrapped);
    pty_add_test("/screens/both-games-in-every-window", test_both_games_in_every_window);
    pty_add_test("/screens/narrow-ending-breaks-no-word", test_narrow_ending_breaks_no_word);
    pty_add_test("/screens/scrolling-with-no-player", test_scrolling_with_no_player);
    pty_add_test("/screens/scrolling-with-no-legend", test_scrolling_with_no_legend);
    pty_add_test("/screens/scrolling-round-a-player", test_scrolling_round_a_player);
    pty_add_test("/screens/refusal-among-many-moves", test_refusal_among_many_moves);
    pty_add_test("/screens/any-size", test_any_size);
    pty_add_test("/screens/colours-on-white-and-black", test_colours_on_white_and_black);
    return g_test_run();
}
