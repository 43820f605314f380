/* The home screen of `gamectl play`, and what a game's opening offers. */
#include "../support/pty.h"

static const char short_trail[] = "2 3 9\nZX\nNN\n";

static void test_unfinished_match_is_not_lost(void)
{
    shell_ok("gamectl new oregon -q; gamectl move up -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --set hours=1");
    pty_await_screen(pty, "[start]");
    pty_press(pty, "\r\r\r\r\r", "[leave]");

    const char *screen = pty_press(pty, "home\r", "> [continue oregon-1]");
    assert_contains(screen, "continue oregon-1: oregon, at turn 1.\n");
    assert_contains(screen, "    Send four ninjas into a temple");
    assert_contains(screen, "daily ninja: not played yet.\n");
    assert_lacks(screen, "ninja-2");
    pty_press(pty, "\r", "oregon-1, turn 1");
    pty_press(pty, DOWN, "turn 2");
    pty_leave(pty);
    assert_output("oregon-1", "gamectl get match");
}

/* The options were for the game before. */
static void test_another_game_from_home(void)
{
    write_file("map", short_trail);

    g_autoptr(Pty) pty = pty_start_oregon("map --set food=5");
    pty_press(pty, LEFT, "[menu]");
    pty_press(pty, "h\r", "> [ninja]");
    pty_press(pty, "\r\r", "ninja-2, turn 0");
    pty_leave(pty);
}

static void test_latest_come_first(void)
{
    shell_ok(
        "seq 2000 | sed 's/.*/new oregon/' | gamectl batch >out; gamectl new ninja -q; "
        "gamectl move exit -q; second=$(date +%%s); while [ $(date +%%s) = $second ]; do :; done; "
        "gamectl move up -m oregon-7 -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play");
    const char *screen = pty_await_screen(pty, "> [continue oregon-7]");
    assert_matches(screen, "oregon-7:.*\n.*oregon-2000:.*\n.*oregon-1999:.*\n.*oregon-1998:.*\n\n");
    pty_leave(pty);
}

static void test_todays_games(void)
{
    pty_make_it_noon();
    write_file("map", short_trail);
    shell_ok(
        "for ago in 1 0; do gamectl new oregon map -q --name oregon-$(date -d -${ago}days +%%F); "
        "gamectl move left -q; done");

    g_autofree char *title = shell_output("date +'ninja-%%F, turn 0'");
    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play", 60, 12);
    pty_await_screen(pty, "> [ninja]");
    assert_contains(pty_press(pty, UP, "> [daily oregon]"),
                    "daily oregon: won with 9 (unaided). Streak: 2 days.");
    pty_press(pty, UP "\r", title);
    pty_leave(pty);
}

static void test_opening_offers_to_continue(void)
{
    static const char *const games[] = {"ninja", "oregon"};

    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        g_autofree char *command = g_strconcat("exec gamectl play ", games[i], NULL);
        g_autoptr(Pty) first = pty_start(command);

        assert_contains(pty_await_screen(first, "> [start] new map"), "the built-in");
        pty_press(first, "\r\t\r", "turn 1");
        pty_leave(first);

        g_autoptr(Pty) again = pty_start(command);
        assert_contains(pty_await_screen(again, "> [start] continue  new map"), "at turn 1.");
        pty_press(again, RIGHT "\r", ", turn 1");
        pty_leave(again);
    }
    assert_output("ninja-1 oregon-2", "gamectl list -q | xargs");
}

static void test_game_with_no_opening(void)
{
    start_with_grid("");
    shell_ok("gamectl new grid -q; gamectl move 1 1 -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    pty_await_screen(pty, "> [start] continue");
    pty_press(pty, "c\r", "grid-1, turn 1");
    pty_leave(pty);
    assert_output("grid-2", "echo quit | gamectl play grid >out; gamectl get match");
}

static void test_menu_after_the_day(void)
{
    pty_make_it_noon();
    shell_ok("gamectl new oregon --daily -q; gamectl solve | gamectl move -q -");

    g_autoptr(Pty) pty = pty_start("exec gamectl play oregon --daily");
    pty_await_screen(pty, "[menu]");
    pty_press(pty, "\r", "Enter begins on the built-in map.");
    pty_press(pty, "\r", "oregon-2, turn 0");
    pty_leave(pty);
}

static void test_answers_from_a_pipe(void)
{
    assert_output(
        "oregon-3 oregon-4 oregon-5 ninja-6",
        "gamectl new oregon -q; gamectl new ninja -q; gamectl move exit -q; "
        "for answers in 'c d 2 c s exit' 'o s exit' 'oregon continue s exit' '1  exit'; do "
        "echo \"$answers\" | tr ' ' '\\n' | gamectl play >out; gamectl get match; done | "
        "xargs");
    assert_output("oregon-1 0", "gamectl list --format '{match} {turn}' --status playing");
    assert_output(
        "6", "printf 'N\\n' | gamectl play ninja >out; printf 't\\n' | gamectl play --review >out; "
             "gamectl list -q | wc -l");
    assert_output("foo",
                  "gamectl new oregon --name foo -d >out; gamectl new oregon --name Foo -d >out; "
                  "echo continue foo | gamectl play >out; gamectl get match");
}

static void test_day_that_was_given_up(void)
{
    pty_make_it_noon();
    shell_ok("gamectl new oregon --daily -q; gamectl move exit -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play");
    pty_await_screen(pty, "daily oregon: given up.");
    pty_press(pty, "daily o\r", "review");
    pty_press(pty, F2, "Which way");
    pty_leave(pty);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/home/unfinished-match-is-not-lost", test_unfinished_match_is_not_lost);
    pty_add_test("/home/another-game", test_another_game_from_home);
    pty_add_test("/home/latest-come-first", test_latest_come_first);
    pty_add_test("/home/todays-games", test_todays_games);
    pty_add_test("/home/opening-offers-to-continue", test_opening_offers_to_continue);
    sandbox_add_test("/home/answers-from-a-pipe", test_answers_from_a_pipe);
    pty_add_test("/home/day-that-was-given-up", test_day_that_was_given_up);
    pty_add_test("/home/game-with-no-opening", test_game_with_no_opening);
    pty_add_test("/home/menu-after-the-day", test_menu_after_the_day);
    return g_test_run();
}
