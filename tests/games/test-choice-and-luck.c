/* A review's two figures for each turn. test-fair-players.c shows that a choice's cost is fair. */
#include "../support/playing.h"

#include <math.h>

/* Plays a generated map to its end, with a random move on `share` of the turns and the hint on the
 * others. Checks that its review adds up, and returns all its luck. */
static double play_and_review(Peer *peer, GRand *random, const char *game, int seed, double share)
{
    g_autoptr(json_t) view =
        begin(peer, "a", game, json_pack("{sb si}", "random", TRUE, "seed", seed));
    double luck = 0;

    while (has_status(view, "playing")) {
        g_autoptr(json_t) hint = g_rand_double(random) < share ? NULL : ask_hint(peer, view);
        const char *move = hint ? jsontext_get_string(hint, "move") : random_move(random, view);

        play(peer, &view, jsontext_get_integer(view, "turn") == 150 ? "exit" : move);
    }

    g_autoptr(json_t) review = ask_review(peer, view);
    const json_t *turns = json_object_get(review, "turns");
    for (gsize i = 0; i < json_array_size(turns); i++) {
        const json_t *turn = json_array_get(turns, i);
        const json_t *next = json_array_get(turns, i + 1);
        const double cost = number_in(turn, "choice_cost");

        g_assert_true(cost >= 0 && cost <= chance_of(turn));
        if (json_equal(json_object_get(turn, "move"), json_object_get(turn, "hint")))
            g_assert_cmpfloat(cost, ==, 0);
        g_assert_cmpfloat_with_epsilon(chance_of(turn) - cost + number_in(turn, "luck"),
                                       next ? chance_of(next) : has_status(view, "won"), 1e-9);
        luck += number_in(turn, "luck");
    }
    return luck;
}

static void test_adds_up(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int seed = 0; seed < 40; seed++)
        play_and_review(peer, random, seed % 2 ? "ninja" : "oregon", seed, seed % 5 / 4.0);
}

/* Within three standard errors, which must be small enough to show a bias of four points. */
static void test_luck_averages_to_zero(void)
{
    const int matches = 400;
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    double sum = 0;
    double squares = 0;

    for (int seed = 0; seed < matches; seed++) {
        const double luck = play_and_review(peer, random, "ninja", seed, 1);

        sum += luck;
        squares += luck * luck;
    }

    const double error = sqrt(squares) / matches;
    g_test_message("mean luck %.4f, standard error %.4f", sum / matches, error);
    g_assert_cmpfloat(3 * error, <, 0.04);
    g_assert_cmpfloat(fabs(sum / matches), <, 3 * error);
}

/* The review of the last of these moves. */
static json_t *last_turn(Peer *peer, const char *map, const char *moves)
{
    g_autoptr(json_t) view = begin(peer, "a", "oregon", json_pack("{ss}", "map", map));
    g_auto(GStrv) list = g_strsplit(moves, " ", -1);

    for (char **move = list; *move; move++)
        play(peer, &view, *move);

    g_autoptr(json_t) review = ask_review(peer, view);
    return json_incref(json_array_get(json_object_get(review, "turns"), g_strv_length(list) - 1));
}

/* Its cost, as a share of the chance that there was. */
static double share_lost(Peer *peer, const char *map, const char *moves)
{
    g_autoptr(json_t) last = last_turn(peer, map, moves);

    return number_in(last, "choice_cost") / chance_of(last);
}

static void test_oregon_prices(void)
{
    static const char map[] = "Food:20\nZNNNN\nNNNNN\nNNNNG\nNNNNN\nNNDNX\n";
    static const char river[] = "Food:20\nZNN\nNNR\nNNX\n";
    g_autoptr(Peer) peer = start();

    /* The two first steps are alike, and walking back or retreating can be undone. */
    g_assert_cmpfloat(share_lost(peer, map, "up"), <, 1e-6);
    g_assert_cmpfloat(share_lost(peer, map, "left"), <, 1e-6);
    g_assert_cmpfloat(share_lost(peer, map, "up down"), ==, 0);
    g_assert_cmpfloat(share_lost(peer, map, "up up retreat"), ==, 0);
    g_assert_cmpfloat(share_lost(peer, river, "up"), ==, 0);

    /* A needless hunt costs some of the chance, and certain death or giving up all of it. */
    g_assert_cmpfloat(share_lost(peer, map, "up up hunt"), >, 0.1);
    g_assert_cmpfloat(share_lost(peer, map, "up up hunt"), <, 0.9);
    g_assert_cmpfloat(share_lost(peer, map, "left left right left"), ==, 1);
    g_assert_cmpfloat(share_lost(peer, river, "up cross"), ==, 1);
    g_assert_cmpfloat(share_lost(peer, map, "up exit"), ==, 1);

    /* From a sickness there is no free way back, so leaving a sure win is a gamble. */
    g_assert_cmpfloat(share_lost(peer, "Food:40\nNRF\nTNN\nDXZ\n", "left up"), >, 0.1);
}

/* A hare in hand pays for the river, and a known sickness is a choice each time. */
static void test_oregon_known_is_no_luck(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(json_t) hunt =
        last_turn(peer, "Food:20\nZNNNNNN\nRRRRRRN\nHXNNNNN\nNNNNNNN\nNNNNNNN\nNNNNNNN\nNNNNNNN\n",
                  "left hunt");
    g_autoptr(json_t) again =
        last_turn(peer, "Food:60\nZNN\nNNN\nNDX\n", "left right left right left");

    g_assert_cmpfloat(chance_of(hunt), ==, 1);
    g_assert_cmpfloat(number_in(again, "choice_cost"), >, 0);
    g_assert_cmpfloat(number_in(again, "luck"), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/review/adds-up", test_adds_up);
    sandbox_add_slow_test("/review/luck-averages-to-zero", test_luck_averages_to_zero);
    sandbox_add_test("/review/oregon-prices", test_oregon_prices);
    sandbox_add_test("/review/oregon-known-is-no-luck", test_oregon_known_is_no_luck);
    return g_test_run();
}
