/* The fair players and the reveals of both games, by seeded random play. */
#include "../support/playing.h"

#include <math.h>

enum {
    ROOMS = 9,
    TEAM = 4,
    TRAP = 0,
    EMPTY = 5,
};

/* Fairness */

static gboolean look_alike(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"status", "state", "moves", "messages", "text"};

    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        if (!json_equal(json_object_get(a, keys[i]), json_object_get(b, keys[i])))
            return FALSE;
    return TRUE;
}

static void compare_costs(Peer *peer, const json_t *a, const json_t *b)
{
    g_autoptr(json_t) of_a = ask_review(peer, a);
    g_autoptr(json_t) of_b = ask_review(peer, b);
    const json_t *turns = json_object_get(of_a, "turns");

    for (gsize i = 0; i < json_array_size(turns); i++)
        g_assert_cmpfloat(
            number_in(json_array_get(turns, i), "choice_cost"), ==,
            number_in(json_array_get(json_object_get(of_b, "turns"), i), "choice_cost"));
}

/* Plays two matches alike, partly by hint and partly at random, for as long as they look alike.
 * Every choice must cost the same in both, the last too, which their dice or their maps decided
 * differently. Returns how many hints were compared. Both views are taken over. */
static int compare_hints(Peer *peer, GRand *random, json_t *a, json_t *b)
{
    int compared = 0;

    for (; look_alike(a, b) && has_status(a, "playing") && compared < 60; compared++) {
        g_autoptr(json_t) for_a = ask_hint(peer, a);
        g_autoptr(json_t) for_b = ask_hint(peer, b);
        g_autofree char *move = g_strdup(g_rand_boolean(random) ? jsontext_get_string(for_a, "move")
                                                                : random_move(random, a));

        g_assert_cmpstr(jsontext_get_string(for_a, "move"), ==, jsontext_get_string(for_b, "move"));
        g_assert_cmpfloat(chance_of(for_a), ==, chance_of(for_b));
        play(peer, &a, move);
        play(peer, &b, move);
    }
    compare_costs(peer, a, b);
    json_decref(a);
    json_decref(b);
    return compared;
}

typedef struct {
    int rooms[ROOMS][2]; /* searchval, item */
    int team[TEAM][2];   /* search, stealth */
} Temple;

/* Half look as if they were generated, though most of those turn out not to be. */
static Temple random_temple(GRand *random, gboolean plausible)
{
    Temple temple;

    for (int i = 0; i < ROOMS; i++) {
        temple.rooms[i][0] = g_rand_int_range(random, plausible, plausible ? 6 : 9);
        temple.rooms[i][1] = i < 4 ? i + 1 : g_rand_boolean(random) * EMPTY;
    }
    for (int i = 0; i < TEAM; i++) {
        temple.team[i][0] = g_rand_int_range(random, plausible, plausible ? 6 : 9);
        temple.team[i][1] = plausible ? 6 - temple.team[i][0] : g_rand_int_range(random, 0, 9);
    }
    return temple;
}

static void swap_items(GRand *random, Temple *temple, int times)
{
    for (int i = 0; i < times; i++) {
        int *a = &temple->rooms[g_rand_int_range(random, 0, ROOMS)][1];
        int *b = &temple->rooms[g_rand_int_range(random, 0, ROOMS)][1];
        const int item = *a;

        *a = *b;
        *b = item;
    }
}

static json_t *begin_temple(Peer *peer, const char *name, const Temple *temple, int seed, int hours)
{
    g_autoptr(GString) map = g_string_new(NULL);

    for (int i = 0; i < ROOMS + TEAM; i++) {
        const int *pair = i < ROOMS ? temple->rooms[i] : temple->team[i - ROOMS];

        g_string_append_printf(map, "%d %d\n", pair[0], pair[1]);
    }
    return begin(
        peer, name, "ninja",
        json_pack("{ss si s{si}}", "map", map->str, "seed", seed, "options", "hours", hours));
}

static void test_ninja_is_fair(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int compared = 0;

    for (int round = 0; round < 60; round++) {
        Temple temple = random_temple(random, round % 2);

        swap_items(random, &temple, ROOMS);
        json_t *a = begin_temple(peer, "a", &temple, round, 2);
        swap_items(random, &temple, 1 + round % 4);
        json_t *b = begin_temple(peer, "b", &temple, round % 3 ? round : round + 1000, 2);
        compared += compare_hints(peer, random, a, b);
    }
    g_assert_cmpint(compared, >, 200);
}

typedef struct {
    int size;
    int viewport;
    int food;
    char grid[16][16]; /* by y and x, from 1 */
} Land;

static char *random_square(GRand *random, Land *land)
{
    const int x = g_rand_int_range(random, 1, land->size + 1);
    const int y = g_rand_int_range(random, 1, land->size + 1);

    return &land->grid[y][x];
}

static char random_letter(GRand *random, const char *letters)
{
    return letters[g_rand_int_range(random, 0, (int)strlen(letters))];
}

/* The start and the end may be anywhere, and the ocean may lie between them. */
static Land random_land(GRand *random, int size, const char *letters)
{
    const int x = g_rand_int_range(random, 2, size + 1);
    const int y = g_rand_int_range(random, 1, size + 1);
    Land land = {.size = size, .viewport = 1 + 2 * g_rand_int_range(random, 0, 4), .food = 80};
    char *end = NULL;

    for (int row = 1; row < 16; row++)
        for (int column = 1; column < 16; column++)
            land.grid[row][column] = random_letter(random, letters);
    land.grid[y][x] = 'X';
    land.grid[y][x - 1] = 'E';
    do
        end = random_square(random, &land);
    while (*end == 'X');
    *end = 'Z';
    return land;
}

static json_t *begin_land(Peer *peer, const char *name, const Land *land)
{
    g_autoptr(GString) map = g_string_new(NULL);

    g_string_printf(map, "MapSize:%d\nViewPort:%d\nFood:%d\n", land->size, land->viewport,
                    land->food);
    for (int y = 0; y <= land->size + 1; y++) {
        for (int x = 0; x <= land->size + 1; x++)
            g_string_append_c(map,
                              MIN(x, y) == 0 || MAX(x, y) > land->size ? 'O' : land->grid[y][x]);
        g_string_append_c(map, '\n');
    }
    return begin(peer, name, "oregon", json_pack("{ss}", "map", map->str));
}

/* The twin differs in some squares, in where the end is, or in its very size. */
static void change_land(GRand *random, Land *land, int how)
{
    char *square = random_square(random, land);

    if (how == 0) {
        land->size += g_rand_int_range(random, 1, 4);
    } else if (how == 1 && *square != 'X') {
        *(char *)memchr(land->grid, 'Z', sizeof land->grid) = 'N';
        *square = 'Z';
    } else {
        for (int i = 0; i < 12; i++, square = random_square(random, land))
            if (!strchr("XZE", *square))
                *square = random_letter(random, "NRGBHCFDTO");
    }
}

static void test_oregon_is_fair(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int compared[3] = {0};

    for (int round = 0; round < 150; round++) {
        Land land = random_land(random, 11, "NNNNNNEEHGBCFDTRO");
        json_t *a = begin_land(peer, "a", &land);

        change_land(random, &land, round % 3);
        compared[round % 3] += compare_hints(peer, random, a, begin_land(peer, "b", &land));
    }
    for (gsize how = 0; how < G_N_ELEMENTS(compared); how++)
        g_assert_cmpint(compared[how], >, 200);
}

/* Endings */

static void test_ninja_ends(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 24; round++) {
        Temple temple = random_temple(random, round % 2);
        const int hours = round < 2 ? 24 : 1 + round % 3;

        swap_items(random, &temple, ROOMS);

        g_autoptr(json_t) view = begin_temple(peer, "a", &temple, round, hours);
        for (int i = round % 3; i > 0; i--)
            play(peer, &view, random_move(random, view));
        follow_hints(peer, &view, hours * TEAM);
        g_assert_false(has_status(view, "quit"));
    }
}

/* With food to waste, only a player that makes headway ends soon; and it gives up only where the
 * solver, which sees everything, finds no way either. */
static void test_oregon_ends(void)
{
    static const char *const mixes[] = {"NNNEHGBCFDTRO", "NNEHOO", "NCCFDRRO", "N", "CFDT", "RRN"};
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    int quits = 0;

    for (int round = 0; round < 120; round++) {
        Land land = random_land(random, 2 + round % 7, mixes[round % G_N_ELEMENTS(mixes)]);

        land.food = round % 5 ? 1000000 : 30;

        g_autoptr(json_t) view = begin_land(peer, "a", &land);
        g_autoptr(json_t) solution = peer_call(peer, "solve", "{'match':'a','time':0}");
        for (int i = round % 11; i > 0 && has_status(view, "playing"); i--)
            play(peer, &view, random_move(random, view));
        follow_hints(peer, &view, 6 * land.size * land.size);
        quits += has_status(view, "quit");
        if (land.food > 30)
            g_assert_cmpint(has_status(view, "won"), ==,
                            json_number_value(json_object_get(solution, "win_probability")) > 0);
    }
    g_assert_cmpint(quits, >, 2);
}

/* Here the next best thing to the forecast way is to pay for the same colds over and over. */
static void test_oregon_leaves_tolls(void)
{
    const Land land = {.size = 4,
                       .viewport = 1,
                       .food = 1000000,
                       .grid = {"", " CCNO", " CNCO", " NCXC", " OZCO"}};
    g_autoptr(Peer) peer = start();
    g_autoptr(json_t) view = begin_land(peer, "a", &land);

    follow_hints(peer, &view, 40);
    g_assert_true(has_status(view, "won"));
}

/* Strength */

/* The chances given at the start must add up to the wins. test-oregon-player.c has the other's. */
static void test_ninja_wins(void)
{
    const int matches = 1000;
    g_autoptr(Peer) peer = start();
    double expected = 0;
    int wins = 0;

    for (int seed = 1; seed <= matches; seed++) {
        g_autoptr(json_t) view =
            begin(peer, "a", "ninja", json_pack("{sb si}", "random", TRUE, "seed", seed));

        expected += follow_hints(peer, &view, 200);
        wins += has_status(view, "won");
    }
    g_assert_cmpint(wins, >=, 320);
    g_assert_cmpfloat_with_epsilon(wins, expected, sqrt(matches));
}

/* Ninja's optimum, by the rules as written: every room is tried in every temple that the generator
 * can make with the same view. */

typedef struct {
    guint8 items[ROOMS];
    double weight;
} World;

typedef struct {
    Temple temple; /* but for the items */
    guint opened;
    int relics;
    int moves_left;
} Position;

/* Relic N is within the reach of ninja N, and one, two or three traps are equally likely. */
static void list_worlds(const Temple *temple, World world, int room, GArray *worlds)
{
    static const double weights[] = {0, 1 / 5.0, 1 / 10.0, 1 / 10.0, 0, 0};
    int counts[EMPTY + 1] = {0};

    for (int i = 0; i < room; i++)
        counts[world.items[i]]++;
    if (counts[TRAP] + counts[EMPTY] > 5)
        return;
    world.weight = weights[counts[TRAP]];
    if (room == ROOMS && world.weight > 0)
        g_array_append_val(worlds, world);
    for (int item = TRAP; room < ROOMS && item <= EMPTY; item++) {
        world.items[room] = item;
        if (item == TRAP || item == EMPTY ||
            (counts[item] == 0 && temple->rooms[room][0] <= temple->team[item - 1][0]))
            list_worlds(temple, world, room + 1, worlds);
    }
}

static double total_weight(const GArray *worlds)
{
    double total = 0;

    for (guint i = 0; i < worlds->len; i++)
        total += g_array_index(worlds, World, i).weight;
    return total;
}

/* The weight of the worlds that the best play wins, or that it wins after `only_room` if that is
 * not -1. */
static double weigh_wins(Position position, const GArray *worlds, int only_room);

static double weigh_entry(Position position, const GArray *worlds, int room, int ninja)
{
    double sum = 0;

    for (int item = TRAP; item <= EMPTY; item++) {
        g_autoptr(GArray) fitting = g_array_new(FALSE, FALSE, sizeof(World));
        Position after = position;

        for (guint i = 0; i < worlds->len; i++)
            if (g_array_index(worlds, World, i).items[room] == item)
                g_array_append_val(fitting, g_array_index(worlds, World, i));
        after.temple.team[ninja][1] -= item == TRAP;
        after.relics += item != TRAP && item != EMPTY && !(position.opened & 1U << room);
        after.opened |= 1U << room;
        if (fitting->len > 0)
            sum += weigh_wins(after, fitting, -1);
    }
    return sum;
}

static double weigh_wins(Position position, const GArray *worlds, int only_room)
{
    if (position.relics + position.moves_left < 4)
        return 0;
    if (position.relics == 4)
        return total_weight(worlds);

    const int ninja = TEAM - 1 - --position.moves_left % TEAM;
    const double caught = 1.0 / (position.temple.team[ninja][1] + 1);
    const double if_nothing = weigh_wins(position, worlds, -1);
    double best = 0;

    for (int room = 0; room < ROOMS; room++) {
        const gboolean gets_in =
            caught < 1 && position.temple.rooms[room][0] <= position.temple.team[ninja][0];

        if (only_room >= 0 && room != only_room)
            continue;

        const double if_in = gets_in ? weigh_entry(position, worlds, room, ninja) : if_nothing;
        best = MAX(best, caught * if_nothing + (1 - caught) * if_in);
    }
    return best;
}

static Temple generated_temple(Peer *peer, int seed)
{
    g_autoptr(json_t) generated = peer_call(peer, "generate", "{'game':'ninja','seed':%d}", seed);
    char *rest = (char *)jsontext_get_string(generated, "map");
    Temple temple;

    for (int i = 0; i < 2 * (ROOMS + TEAM); i++) {
        int *pair = i / 2 < ROOMS ? temple.rooms[i / 2] : temple.team[i / 2 - ROOMS];

        pair[i % 2] = (int)g_ascii_strtoll(rest, &rest, 10);
    }
    return temple;
}

/* What the review says that the next move would cost. */
static double ask_cost(Peer *peer, int room)
{
    g_autofree char *move = g_strdup_printf("%d %d", room / 3 + 1, room % 3 + 1);
    g_autoptr(json_t) view = peer_call(peer, "fork", "{'match':'a'}");

    play(peer, &view, move);

    g_autoptr(json_t) review = ask_review(peer, view);
    return number_in(json_array_get(json_object_get(review, "turns"), 2), "choice_cost");
}

/* Six moves from the end of two hours. The first two ninjas were sent to the first room, which is
 * still closed or else, in the last two matches, a trap that the third can fall into. */
static void test_ninja_is_optimal(void)
{
    g_autoptr(Peer) peer = start();

    for (int seed = 0, checked = 0; checked < 4; seed++) {
        Position position = {.temple = generated_temple(peer, seed), .moves_left = 6};
        g_autoptr(json_t) view = begin_temple(peer, "a", &position.temple, seed, 2);
        g_autoptr(GArray) worlds = g_array_new(FALSE, FALSE, sizeof(World));
        const gboolean is_trap = checked >= 2;

        play(peer, &view, "1 1");
        play(peer, &view, "1 1");
        if (!g_str_has_suffix(field(view, "state.map.0.0"), is_trap ? "TRAP" : "s") ||
            (is_trap && position.temple.rooms[0][0] > position.temple.team[2][0]))
            continue;
        for (int ninja = 0; ninja < TEAM; ninja++)
            position.temple.team[ninja][1] = (int)number_in(
                json_array_get(json_object_get(json_object_get(view, "state"), "team"), ninja),
                "stealth");
        list_worlds(&position.temple, (World){.items = {TRAP}}, is_trap, worlds);
        if (worlds->len > 1000)
            continue;

        g_autoptr(json_t) hint = ask_hint(peer, view);
        const char *move = jsontext_get_string(hint, "move");
        const double total = total_weight(worlds);
        const double best = weigh_wins(position, worlds, -1) / total;
        if (best == 0)
            continue;
        g_assert_cmpfloat_with_epsilon(chance_of(hint), best, 1e-9);
        g_assert_cmpfloat(ask_cost(peer, (move[0] - '1') * 3 + move[2] - '1'), ==, 0);
        for (int room = 0; room < ROOMS; room++)
            g_assert_cmpfloat_with_epsilon(ask_cost(peer, room),
                                           best - weigh_wins(position, worlds, room) / total, 1e-9);
        checked++;
    }
}

/* Reveals */

static char *reveal_after(Peer *peer, json_t *view, const char *moves)
{
    g_auto(GStrv) list = g_strsplit(moves, ",", -1);

    for (char **move = list; *move; move++)
        play(peer, &view, *move);
    json_decref(view);

    g_autoptr(json_t) review = peer_call(peer, "review", "{'match':'a'}");
    return g_strdup(jsontext_get_string(review, "reveal"));
}

static void test_ninja_reveal(void)
{
    const Temple temple = {
        .rooms = {{4, 4}, {1, 1}, {3, 3}, {1, 2}, {2, 0}, {999, 5}, {1, 5}, {5, 0}, {0, 5}},
        .team = {{3, 999}, {3, 999}, {3, 999}, {3, 999}},
    };
    g_autoptr(Peer) peer = start();
    g_autofree char *text =
        reveal_after(peer, begin_temple(peer, "a", &temple, 1, 1), "1 3,2 2,1 1,3 3");

    g_assert_cmpstr(text, ==,
                    "  4s  MASK       1s  KATANA     3s *JADE\n"
                    "  1s  SCROLL     2s *TRAP     999s  NOTHING\n"
                    "  1s  NOTHING    5s  TRAP       0s *NOTHING\n"
                    "\n* marks the rooms that were searched.\n");
}

/* A hunted animal is shown, and a square that was only faced is no part of the way. */
static void test_oregon_reveal(void)
{
    const Land land = {.size = 3, .viewport = 3, .food = 50, .grid = {"", " ZBH", " RGN", " ECX"}};
    g_autoptr(Peer) peer = start();
    g_autofree char *text =
        reveal_after(peer, begin_land(peer, "a", &land), "up,left,retreat,up,hunt,left,hunt,exit");
    g_autoptr(json_t) whole = peer_call(peer, "scene", "{'match':'a','whole':true}");
    const json_t *cells =
        json_object_get(json_array_get(json_object_get(whole, "scene"), 0), "cells");
    g_autoptr(GString) letters = g_string_new(NULL);

    /* In the scene, the way is what stands out without colours too. */
    for (gsize i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);

        g_string_append_printf(
            letters, strstr(jsontext_get_string(cell, "style"), "reverse") ? "[%s]" : "%s",
            jsontext_get_string(cell, "symbol"));
    }
    g_assert_cmpstr(letters->str, ==, "Z[B][H]RG[N]EC[X]");
    g_assert_cmpstr(text, ==,
                    " Z <B>[H]\n"
                    " R  G [N]\n"
                    " E  C [X]\n"
                    "\n[ ] marks the way that was walked, and < > its end.\n");
}

static void test_oregon_largest(void)
{
    g_autoptr(Peer) peer = start();
    g_autofree char *map = plain_map(256, 101, 'N');
    json_t *view = begin(peer, "a", "oregon", json_pack("{ss}", "map", map));
    g_autoptr(json_t) hint = ask_hint(peer, view);
    g_autofree char *text = reveal_after(peer, view, "up,left,exit");
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);

    g_assert_true(g_strv_contains((const char *[]){"up", "left", NULL}, field(hint, "move")));
    g_assert_cmpuint(g_strv_length(rows), ==, 256 + 3);
    g_assert_true(g_str_has_prefix(rows[0], "Z.."));
    g_assert_cmpstr(rows[254] + 253, ==, ".@N");
    g_assert_cmpstr(rows[255] + 253, ==, "..X");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/ninja/is-fair", test_ninja_is_fair);
    sandbox_add_test("/ninja/ends", test_ninja_ends);
    sandbox_add_slow_test("/ninja/wins", test_ninja_wins);
    sandbox_add_slow_test("/ninja/is-optimal", test_ninja_is_optimal);
    sandbox_add_test("/ninja/reveal", test_ninja_reveal);
    sandbox_add_slow_test("/oregon/is-fair", test_oregon_is_fair);
    sandbox_add_test("/oregon/ends", test_oregon_ends);
    sandbox_add_test("/oregon/leaves-tolls", test_oregon_leaves_tolls);
    sandbox_add_test("/oregon/reveal", test_oregon_reveal);
    sandbox_add_test("/oregon/largest", test_oregon_largest);
    return g_test_run();
}
