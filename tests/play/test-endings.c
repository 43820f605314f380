/* The end of a match in `gamectl play`: its choices, the scores, the review and the day's streak.
 */
#include "../support/pty.h"

#include <signal.h>

/* To the left is Oregon past a hare, for 14; above is a shorter way, for 9. */
static const char small_trail[] = "2 3 9\nZN\nHX\n";

/* The manual's lesson: seed 4 on the built-in temple. */
static const char lost_mission[] = "1 1\r2 2\r2 2\r1 3\r3 2\r1 2\r2 1\r3 3\r";

static void test_oregon(void)
{
    write_file("map", small_trail);

    g_autoptr(Pty) pty = pty_start_oregon("map");
    const char *screen = pty_press(pty, UP LEFT, "W E L C O M E");
    assert_matches(screen, "O +@ +N");
    assert_matches(screen, "Food +9\n.*Position: \\(1, 1\\)");
    assert_contains(screen, "with 9 food left");
    assert_contains(screen, "> [menu] review  new map  same map  undo  home  leave\n");

    /* Neither an arrow too many nor a slip ends it. */
    pty_press(pty, UP "udno\r", "The match is over.");
    assert_contains(pty_press(pty, "undo\r", "turn 1"), "Which way");
    shell_ok("gamectl is playing");
    pty_press(pty, LEFT, "W E L C O M E");
    pty_press(pty, F2, "turn 1");
    pty_press(pty, LEFT, "W E L C O M E");
    pty_press(pty, "\r", "T R A I L");
    pty_leave(pty);
}

static void test_ninja(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 1");

    pty_await_screen(pty, "Name of the map file");

    const char *screen = pty_press(pty, "\r1 3\r1 2\r1 1\r2 1\r3 3\r3 3\r1 1\r", "Y O U   P A S S");
    assert_matches(screen, "1 +RELIC +RELIC +RELIC");
    assert_contains(screen, "very nearly smiles.\n");
    assert_contains(screen, "> [leave] review  new map  same map  undo  home\n");
    pty_press(pty, "2 2\r", "The match is over.");
    pty_type(pty, "\r");
    pty_assert_restored(pty, 0);
    pty_await(pty, "You have retrieved all of the relics!");
    pty_await(pty, "RELIC\tRELIC\tRELIC");
    pty_await(pty, "Y O U   P A S S");
    pty_await(pty, "`gamectl review -m ninja-1`");
}

static void test_exit_counts_the_relics(void)
{
    assert_output("You have left the game.\nYou retrieved 2 relics for the Ninja Academy!\n"
                  "You have left the game.",
                  "printf '\\n1 3\\n1 2\\nexit\\n' | gamectl play ninja --seed 1 | tail -2; "
                  "gamectl get text");
}

static void test_same_map(void)
{
    shell_ok("gamectl new ninja --random --set hours=1 -q");

    g_autofree char *first = shell_output("gamectl export --format '{map} {options}'");
    g_autoptr(Pty) pty = pty_start("exec gamectl play");
    pty_await_screen(pty, "turn 0");
    pty_press(pty, "11\r11\r11\r11\r", "[leave]");
    pty_press(pty, RIGHT RIGHT RIGHT "\r", "ninja-2, turn 0");
    pty_leave(pty);
    assert_output(first, "gamectl export --format '{map} {options}'");
    assert_output("lost playing", "gamectl list --format '{status}' | xargs");
}

static void test_scores_are_of_this_map(void)
{
    write_file("map", small_trail);
    shell_ok("gamectl new oregon map --set food=1000000 -q; gamectl solve | gamectl move -q -");

    g_autofree char *fair = shell_output(
        "gamectl new oregon map -q; while gamectl is playing; do gamectl hint | gamectl move -q -; "
        "done; gamectl show --format 'On this map: you 9 (unaided), the fair player {score}, the "
        "best "
        "possible 14.'");
    g_autoptr(Pty) pty = pty_start_oregon("map");
    assert_lacks(pty_press(pty, UP LEFT, fair), "1000");
    pty_leave(pty);
    assert_output(fair,
                  "printf 's\\nup\\nleft\\n' | gamectl play oregon map | grep -o 'On this.*'");
    assert_output("4", "gamectl list -q | wc -l");

    write_file("map", "2 3 9\nZR\nRX\n");
    assert_output("On this map: you 0 (unaided), the fair player 0; it cannot be won.",
                  "printf 's\\nup\\ncross\\n' | gamectl play oregon map | grep -o 'On this.*'");
    assert_output(
        "On this map: you 0 (unaided), the fair player 4; the best possible play averages 3.5.",
        "printf '\\n%s' | gamectl play ninja --seed 4 | grep -o 'On this.*'", lost_mission);
}

static void test_game_with_no_players(void)
{
    start_with_grid("");

    g_autoptr(Pty) pty = pty_start("exec gamectl play grid");
    pty_await_screen(pty, "turn 0");
    assert_contains(pty_press(pty, "11\r12\r13\r", "Your score is 3 (unaided)."),
                    "> [leave] review  again  undo  home\n");

    const char *screen = pty_press(pty, "r\r" RIGHT, "Move 2 of 3: `1 2`.\n");
    assert_lacks(screen, "fair player");
    assert_lacks(screen, "Luck");
    pty_press(pty, "\ragain\r", "grid-2, turn 0");
    pty_leave(pty);
}

static void assert_is_lesson(Pty *pty)
{
    const char *screen = pty_await_screen(pty, "Move 1 of 8: `1 1`.");

    assert_matches(screen, "1 \\[ +4s +\\] +1s +\\( +3s +\\)");
    assert_contains(screen, "That cost 0.2 relics, and 3% of your chance; `1 3` was better.");
    assert_contains(screen, "└^^──xxxxxx──");
    assert_lacks(screen, "Where would you like");
    screen = pty_press(pty, LEFT RIGHT, "Move 2 of 8: `2 2`. Your ninja fell into a trap!");
    assert_contains(screen, "Luck took 2% from your chance.");
    assert_contains(screen, "└xx^^xxxxxx──");
    assert_lacks(screen, "TRAP");
    assert_contains(pty_press(pty, RIGHT, "Move 3 of 8"), "[  TRAP   ]");
    screen = pty_press(pty, END RIGHT, "This is how the match ended.");
    assert_contains(screen, "Choices cost you 1.1 relics, and 6% of your chance to win.\n");
    assert_matches(screen, "Your way(.|\n)*The solver's way(.|\n)*\\*MASK +\\*KATANA");
    assert_contains(screen, "KATANA");
    screen = pty_press(pty, LEFT, "Move 8 of 8");
    assert_lacks(screen, "Luck");
    assert_lacks(screen, "That");
    pty_press(pty, UP, "Move 5 of 8");
    pty_press(pty, DOWN, "There is no later mistake.");
    pty_press(pty, HOME DOWN, "Move 3 of 8");
    pty_press(pty, "what\r", "Type next, previous, a number or done.");
    pty_press(pty, "5\r", "Move 5 of 8");
    pty_press(pty, HOME, "Move 1 of 8");
}

static void test_review(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 4");

    pty_await_screen(pty, "Name of the map file");
    pty_type(pty, "\r");
    pty_press(pty, lost_mission, "[leave]");
    pty_type(pty, RIGHT "\r");
    assert_is_lesson(pty);
    pty_press(pty, "\r", "[leave]");

    /* What another window does meanwhile shows once the review is done. */
    pty_press(pty, "review\r", "Move 1 of 8");
    shell_ok("gamectl export >lesson.json; gamectl undo 8");
    pty_press(pty, END, "This is how the match ended.");
    assert_contains(pty_press(pty, "\r", "send ninja 1?"), "turn 0");
    pty_leave(pty);

    g_autoptr(Pty) of_file = pty_start("exec gamectl play --review lesson.json");
    assert_is_lesson(of_file);
    pty_type(of_file, "\r");
    pty_assert_restored(of_file, 0);
    assert_output("ninja-1 0", "gamectl list --format '{match} {turn}'");
}

static void test_trying_again(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 4");

    pty_await_screen(pty, "Name of the map file");
    pty_type(pty, "\r");
    pty_press(pty, lost_mission, "[leave]");
    assert_contains(pty_press(pty, "r\r" DOWN, "Move 3 of 8"), "F2 try again from here");
    pty_press(pty, F2, "ninja-2, turn 2");
    pty_press(pty, "11\r", "turn 3");
    pty_leave(pty);

    shell_ok("gamectl export -m ninja-1 >lesson.json");
    g_autoptr(Pty) of_file = pty_start("exec gamectl play --review lesson.json");
    pty_await_screen(of_file, "Move 1 of 8");
    pty_press(of_file, RIGHT F2, "send ninja 2?");
    pty_leave(of_file);
    assert_output(
        "ninja-1 8 0,ninja-2 3 1,ninja-3 1 1 ninja-3",
        "echo $(gamectl list --format '{match} {turn} {aids}' | paste -sd,) $(gamectl get match)");
}

static void test_small_window(void)
{
    g_autoptr(Pty) pty = pty_start_sized("exec gamectl play ninja --seed 4", 40, 12);

    assert_contains(pty_await_screen(pty, "Name of the map file"), "Send each ninja");
    pty_type(pty, "\r");

    const char *screen = pty_press(pty, lost_mission, "[leave]");
    assert_matches(screen, "1 +4s +1s +3s(.*\n){2} 3 +1s +5s +---");
    assert_contains(screen, "with 0 of the 4 relics");
    assert_contains(pty_press(pty, "r\r" END, "match ended"), "MASK");
    pty_leave(pty);
}

static void test_review_before_the_end(void)
{
    shell_ok("gamectl new ninja --seed 4 -q; gamectl move 1 1 -q");

    g_autoptr(Pty) pty = pty_start("exec gamectl play --review");
    pty_await_screen(pty, "Move 1 of 1");

    const char *screen = pty_press(pty, RIGHT, "This is where the match stands.");
    assert_lacks(screen, "KATANA");
    assert_lacks(screen, "MASK");
    pty_leave(pty);
    assert_output("playing 1", "gamectl show --format '{status} {turn}'");
}

static void test_review_of_many_pages(void)
{
    assert_output(
        "Move 1 of 250\nMove 201 of 250\nMove 202 of 250\nMove 201 of 250",
        "gamectl new oregon -q; yes 'left\nright' | head -250 | gamectl move -q -; "
        "printf '201\\n\\nprevious\\ndone\\n\\n' | gamectl play --review | grep -o '^Move[^:]*'");
}

static void test_review_refusals(void)
{
    assert_output("1 1 1 2 2 2 2",
                  "echo junk >junk; for words in '' junk missing - 'a b' 'junk -m a' --daily; do "
                  "gamectl play --review $words 2>>said; echo $?; done | xargs");
    assert_output("7", "grep -c '^gamectl: ' said");
}

/* A script's lines mean what they always have. */
static void test_from_a_pipe(void)
{
    write_file("map", small_trail);
    assert_output("won won",
                  "printf '%%s\\n' s up left u s up left r q | gamectl play oregon map >out; "
                  "gamectl list --format '{status}' | xargs");
    assert_output("Move 1 of 2\nwon playing",
                  "printf '%%s\\n' s up left review done 'same map' | gamectl play oregon map | "
                  "grep -o '^Move[^:]*'; gamectl list --format '{status}' | tail -2 | xargs");
    assert_output("lost",
                  "printf '\\n%sundo\\n' | gamectl play ninja --seed 4 >out; gamectl get status",
                  lost_mission);
}

static void test_plain(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl play ninja --seed 4 --plain --color never");

    pty_type(pty, "\r");
    pty_type(pty, lost_mission);
    pty_await(pty, "Press Enter to leave.");
    pty_type(pty, "r\r\rdone\r");
    pty_await(pty, "Move 2 of 8");
    pty_await(pty, "Press Enter to leave.");
    pty_type(pty, "\r");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
    assert_lacks(pty->output->str, "\033");

    /* The pictures are left out, and their words are not. */
    assert_lacks(pty->output->str, "___");
    assert_lacks(pty->output->str, "D A W N");
    assert_contains(pty->output->str, "Artifact Retrieval\r\nNine rooms");
    assert_contains(pty->output->str, "you a broom");
}

static void test_daily(void)
{
    pty_make_it_noon();
    write_file("map", "2 3 9\nZX\nNN\n");
    shell_ok("for days in 1 2 3 4; do gamectl new oregon map -q --name oregon-$(date -d "
             "-${days}days +%%F); "
             "test $days = 3 || gamectl move left -q; done");

    g_autofree char *title = shell_output("date +'oregon-%%F, turn 0'");
    g_autoptr(Pty) first = pty_start("exec gamectl play oregon --daily");
    pty_await_screen(first, "[start]");
    pty_press(first, "\r", title);
    pty_press(first, "\t\r", "turn 1");
    pty_leave(first);

    shell_ok("gamectl new ninja -q");
    g_autoptr(Pty) again = pty_start("exec gamectl play oregon --daily");
    pty_await_screen(again, "turn 1");
    shell_ok("gamectl solve | gamectl move -q -");
    pty_await_screen(again, "3 days.");

    /* The lines are left however the player goes on from there. */
    g_autofree char *postcard =
        shell_output("gamectl show --format \"The Oregon Trail, $(date +%%F)|I {status}, with a "
                     "score of {score} (2 aids).\" | sed 's/|/\\r\\n/g'");
    pty_press(again, "n\r", "turn 0");
    pty_type(again, "\003");
    pty_assert_restored(again, 128 + SIGINT);
    pty_await(again, "To paste to a friend:");
    pty_await(again, postcard);
}

static void test_daily_refusals(void)
{
    assert_output("2 2 2 2 2", "gamectl generate ninja >map; for words in map 'ninja map' --seed=1 "
                               "--set=hours=1 --name=a; do gamectl play --daily $words 2>>said; "
                               "echo $?; done | xargs; gamectl list");
    assert_output("4", "grep -c -- --daily said");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    pty_add_test("/endings/oregon", test_oregon);
    pty_add_test("/endings/ninja", test_ninja);
    sandbox_add_test("/endings/exit-counts-the-relics", test_exit_counts_the_relics);
    pty_add_test("/endings/same-map", test_same_map);
    pty_add_test("/endings/scores-are-of-this-map", test_scores_are_of_this_map);
    pty_add_test("/endings/game-with-no-players", test_game_with_no_players);
    pty_add_test("/endings/review", test_review);
    pty_add_test("/endings/trying-again", test_trying_again);
    pty_add_test("/endings/small-window", test_small_window);
    pty_add_test("/endings/review-before-the-end", test_review_before_the_end);
    sandbox_add_test("/endings/review-of-many-pages", test_review_of_many_pages);
    sandbox_add_test("/endings/review-refusals", test_review_refusals);
    sandbox_add_test("/endings/from-a-pipe", test_from_a_pipe);
    sandbox_add_test("/endings/plain", test_plain);
    pty_add_test("/endings/daily", test_daily);
    sandbox_add_test("/endings/daily-refusals", test_daily_refusals);
    return g_test_run();
}
