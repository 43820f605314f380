/* Both games by seeded random play: what they hide, what they generate, and how well they solve. */
#include "../support/peer.h"

static Peer *start(void)
{
    shell_ok("gamectl start");
    return peer_new();
}

/* Makes the temporary match "m" anew. `params` is taken over. */
static json_t *begin(Peer *peer, const char *game, json_t *params)
{
    json_decref(peer_exchange(peer, "rm", json_pack("{s[s]}", "matches", "m")));
    json_object_set_new(params, "game", json_string(game));
    json_object_set_new(params, "name", json_string("m"));
    json_object_set_new(params, "temporary", json_true());

    g_autoptr(json_t) reply = peer_exchange(peer, "new", params);
    g_assert_cmpstr(error_name(reply), ==, "none");
    return json_incref(json_object_get(reply, "result"));
}

static void play(Peer *peer, json_t **view, const char *move)
{
    json_t *next = peer_call(peer, "move", "{'match':'m','move':'%s'}", move);

    json_decref(*view);
    *view = next;
}

static gboolean is_playing(const json_t *view)
{
    return g_str_equal(field(view, "status"), "playing");
}

static const char *random_move(GRand *random, const json_t *view)
{
    const json_t *moves = json_object_get(view, "moves");

    return json_string_value(
        json_array_get(moves, g_rand_int_range(random, 0, (int)json_array_size(moves))));
}

static void test_oregon_examples(void)
{
    static const char *const files[] = {"tests/data/examples/oregon-won.jsonl",
                                        "tests/data/examples/oregon-lost.jsonl"};
    g_autoptr(Peer) peer = start();
    g_autofree char *map = shell_output("cat \"$SRC/tests/data/same/oregon-clean.txt\"");

    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *text = shell_output("cat \"$SRC/%s\"", files[i]);
        g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
        g_autoptr(json_t) view = begin(peer, "oregon", json_pack("{ss}", "map", map));

        for (char **line = lines; *line; line++) {
            g_autoptr(json_t) expected = json_loads(*line, 0, NULL);
            const char *key = NULL;
            json_t *value = NULL;

            if (line != lines)
                play(peer, &view, jsontext_get_string(expected, "after"));
            json_object_del(expected, "after");
            json_object_foreach(expected, key, value)
                g_assert_true(json_equal(value, json_object_get(view, key)));
        }
        g_assert_false(is_playing(view));
    }
}

/* Hidden squares */

/* An Oregon map of `size` squares a side, drawn from `letters`. `grid` is set to its first row. */
static char *random_map(GRand *random, int size, int viewport, const char *letters, char **grid)
{
    char *map = plain_map(size, viewport, '?');

    *grid = strchr(map, '\n') + 1;
    for (char *c = strchr(map, '?'); c; c = strchr(c, '?'))
        *c = letters[g_rand_int_range(random, 0, (int)strlen(letters))];
    return map;
}

/* Every reply to the moves, with a refused move, a `show` and the scenes before each. */
static char *observe(Peer *peer, const char *game, const char *map, const GPtrArray *moves)
{
    g_autoptr(json_t) view = begin(peer, game, json_pack("{ss si}", "map", map, "seed", 77777));
    GString *seen = g_string_new(NULL);

    for (guint i = 0; i < moves->len; i++) {
        peer_request(peer, "move", "{'match':'m','move':'nonsense'}");
        peer_request(peer, "show", "{'match':'m'}");
        peer_request(peer, "scene", "{'match':'m'}");
        peer_request(peer, "scene", "{'match':'m','whole':true,'turn':0}");
        peer_request(peer, "move", "{'match':'m','move':'%s'}", (char *)moves->pdata[i]);
        for (int reply = 0; reply < 5; reply++)
            text_append_line(seen, peer_read_line(peer));
    }
    g_assert_null(strstr(seen->str, "77777"));
    return g_string_free(seen, FALSE);
}

static void assert_same_to_the_player(Peer *peer, const char *game, const char *a, const char *b,
                                      const GPtrArray *moves)
{
    g_autofree char *on_a = observe(peer, game, a, moves);
    g_autofree char *on_b = observe(peer, game, b, moves);

    g_assert_cmpstr(a, !=, b);
    g_assert_cmpstr(on_a, ==, on_b);
}

static void test_oregon_hides(void)
{
    enum {
        SIZE = 7
    };
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < 30; round++) {
        char *grid = NULL;
        g_autofree char *map = random_map(random, SIZE, 1 + round % 6 * 2, "NRGBEHCFDT", &grid);
        g_autofree char *other = g_strdup(map);
        g_autoptr(json_t) view = begin(peer, "oregon", json_pack("{ss}", "map", map));
        g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func(g_free);

        for (char *c = other + (grid - map); *c; c++)
            if (strchr("NGBEHCFDT", *c))
                *c = *c == 'G' ? 'C' : 'G';
        while (moves->len < 30 && is_playing(view)) {
            g_ptr_array_add(moves, g_strdup(random_move(random, view)));
            play(peer, &view, moves->pdata[moves->len - 1]);

            const gboolean met = !g_str_equal(field(view, "encounter"), "-");
            const gint64 x = g_ascii_strtoll(field(view, met ? "encounter.x" : "x"), NULL, 10);
            const gint64 y = g_ascii_strtoll(field(view, met ? "encounter.y" : "y"), NULL, 10);
            const gint64 discovered = grid - map + (y - 1) * (SIZE + 1) + x - 1;
            other[discovered] = map[discovered];
        }
        assert_same_to_the_player(peer, "oregon", map, other, moves);
    }
}

/* No scene tells a map's own ocean from what lies beyond the map. */
static void test_oregon_hides_its_size(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(GPtrArray) moves = g_ptr_array_new();

    for (int i = 0; i < 3; i++)
        g_ptr_array_add(moves, (gpointer) "up");
    assert_same_to_the_player(peer, "oregon", "4 7 9\nZNNN\nNNNN\nNNNN\nNNNX\n",
                              "6 7 9\nZNNNOO\nNNNNOO\nNNNNOO\nNNNXOO\nOOOOOO\nOOOOOO\n", moves);
}

/* The rooms that are too hard for anyone stay hidden, however often they are tried. */
static void test_ninja_hides(void)
{
    static const char *const tries[] = {"1 1", "1 2", "1 3", "2 1", "2 2", "2 3", "3 1", "3 3"};
    g_autoptr(Peer) peer = start();
    g_autoptr(GPtrArray) moves = g_ptr_array_new();

    for (gsize i = 0; i < G_N_ELEMENTS(tries); i++)
        g_ptr_array_add(moves, (gpointer)tries[i]);
    assert_same_to_the_player(peer, "ninja", "9 1 9 2 9 0 9 5 1 3 1 0 9 4 1 5 9 5 3 9 3 9 3 9 3 9",
                              "9 0 9 5 9 4 9 1 1 3 1 0 9 5 1 2 9 0 3 9 3 9 3 9 3 9", moves);
}

/* Oregon's solver */

enum {
    SMALL = 4,
};

static int food_change(char letter)
{
    static const char letters[] = "RGBHCFDT";
    static const int changes[] = {-20, -10, -5, 5, -5, -10, -15, -10};
    const char *found = strchr(letters, letter);

    return found ? changes[found - letters] : 0;
}

/* The most food at the end, by trying every walk. `best` has the most food for each cell and set
 * of hunted squares. */
static int walk_everywhere(const char *grid, int cell, guint hunted, int food, gint16 *best)
{
    static const int steps[][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    gint16 *record = &best[hunted * SMALL * SMALL + cell];
    int most = 0;

    if (food <= *record)
        return 0;
    *record = (gint16)food;
    for (int i = 0; i < 4; i++) {
        const int x = cell % SMALL + steps[i][0];
        const int y = cell / SMALL + steps[i][1];

        if (x < 0 || y < 0 || x >= SMALL || y >= SMALL || grid[y * (SMALL + 1) + x] == 'O')
            continue;

        const char letter = grid[y * (SMALL + 1) + x];
        const guint bit = strchr("GBH", letter) ? 1U << (y * SMALL + x) : 0;
        const int after = food + (hunted & bit ? 0 : food_change(letter));
        const int result =
            letter == 'Z' ? food : walk_everywhere(grid, y * SMALL + x, hunted | bit, after, best);
        most = MAX(most, result);
    }
    return most;
}

/* Plays the solver's moves, which must give the score that it promised. */
static json_t *follow_solver(Peer *peer, json_t **view, double seconds)
{
    json_t *solution = peer_call(peer, "solve", "{'match':'m','time':%g}", seconds);
    const json_t *moves = json_object_get(solution, "moves");

    for (gsize i = 0; i < json_array_size(moves); i++)
        play(peer, view, json_string_value(json_array_get(moves, i)));
    g_assert_cmpstr(field(*view, "score"), ==, field(solution, "expected_score"));
    g_assert_false(is_playing(*view));
    return solution;
}

/* From the start, and from the middle of a match, which may be an encounter. */
static void test_oregon_solver_is_exact(void)
{
    static const char *const mixes[] = {"NRGBEHCFDO", "HHHBBGCC", "HHCCFRN", "HBHBG"};
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int winnable = 0;

    for (int round = 0; round < 400; round++) {
        char *grid = NULL;
        g_autofree char *map =
            random_map(random, SMALL, 1 + round % 3 * 2, mixes[round % 4], &grid);
        g_autofree gint16 *best = g_new0(gint16, SMALL * SMALL << SMALL * SMALL);
        int cell = SMALL * SMALL - 1;
        guint hunted = 0;

        grid[strlen(grid) - 3] = 'B'; /* the start is never boxed in */
        g_autoptr(json_t) view = begin(peer, "oregon",
                                       json_pack("{ss s{si}}", "map", map, "options", "food",
                                                 g_rand_int_range(random, 4, 36)));
        for (int step = round % 7; step > 0 && is_playing(view); step--) {
            play(peer, &view, random_move(random, view));

            const json_t *state = json_object_get(view, "state");
            cell = (int)((jsontext_get_integer(state, "y") - 1) * SMALL +
                         jsontext_get_integer(state, "x") - 1);
            hunted |= 1U << cell;
        }
        if (!is_playing(view))
            continue;

        const int most = walk_everywhere(
            grid, cell, hunted, (int)jsontext_get_integer(json_object_get(view, "state"), "food"),
            best);
        g_autoptr(json_t) solution = follow_solver(peer, &view, PATIENCE_SECONDS);
        g_assert_cmpstr(field(solution, "proven"), ==, "true");
        g_assert_cmpint(jsontext_get_integer(view, "score"), ==, most);
        g_assert_cmpstr(field(view, "status"), ==, most > 0 ? "won" : "quit");
        winnable += most > 0;
    }
    g_assert_cmpint(winnable, >, 100);
    g_assert_cmpint(winnable, <, 350);
}

/* Ninja's solver */

typedef struct {
    int rooms[9][2]; /* searchval, item */
    int team[4][2];  /* search, stealth */
    int taken;
} Temple;

typedef struct {
    double win;
    double relics;
} Chances;

static Chances try_every_room(Temple temple, int turn);

/* By the rules as they are written, traps and all, over one hour. */
static Chances try_room(Temple temple, int turn, int room)
{
    const double caught = 1.0 / (temple.team[turn][1] + 1);
    const Chances if_caught = try_every_room(temple, turn + 1);
    const int item = temple.rooms[room][1];

    if (caught == 1 || temple.team[turn][0] < temple.rooms[room][0])
        return if_caught;
    temple.team[turn][1] -= item == 0;
    temple.taken |= item >= 1 && item <= 4 ? 1 << item : 0;

    const Chances if_not = try_every_room(temple, turn + 1);
    return (Chances){caught * if_caught.win + (1 - caught) * if_not.win,
                     caught * if_caught.relics + (1 - caught) * if_not.relics};
}

static Chances try_every_room(Temple temple, int turn)
{
    const int relics = __builtin_popcount(temple.taken);
    Chances best = {relics == 4, relics};

    for (int room = 0; turn < 4 && room < 9; room++) {
        const Chances chances = try_room(temple, turn, room);

        if (chances.win > best.win + 1e-12 ||
            (chances.win > best.win - 1e-12 && chances.relics > best.relics))
            best = chances;
    }
    return best;
}

static void test_ninja_solver_is_exact(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int round = 0; round < 30; round++) {
        g_autoptr(GString) map = g_string_new(NULL);
        Temple temple = {0};

        for (int i = 0; i < 13; i++) {
            int *pair = i < 9 ? temple.rooms[i] : temple.team[i - 9];

            pair[0] = g_rand_int_range(random, i < 9 ? 0 : 1, 5);
            pair[1] =
                i < 9 ? (i + round) % 9 * ((i + round) % 9 <= 5) : g_rand_int_range(random, 0, 6);
            g_string_append_printf(map, "%d %d\n", pair[0], pair[1]);
        }
        json_decref(
            begin(peer, "ninja", json_pack("{ss s{si}}", "map", map->str, "options", "hours", 1)));

        g_autoptr(json_t) solution = peer_call(peer, "solve", "{'match':'m'}");
        const char *move = field(solution, "moves");
        const Chances best = try_every_room(temple, 0);
        const Chances chosen = try_room(temple, 0, (move[0] - '1') * 3 + move[2] - '1');
        g_assert_cmpfloat_with_epsilon(
            json_number_value(json_object_get(solution, "win_probability")), best.win, 1e-9);
        g_assert_cmpfloat_with_epsilon(
            json_number_value(json_object_get(solution, "expected_score")), best.relics, 1e-9);
        g_assert_cmpfloat_with_epsilon(chosen.win, best.win, 1e-9);
        g_assert_cmpfloat_with_epsilon(chosen.relics, best.relics, 1e-9);
    }
}

/* Generators */

/* Even with no time to search, and with any food. */
static void test_oregon_maps_can_be_won(void)
{
    static const int sizes[] = {2, 3, 4, 5, 6, 7, 8, 9, 13, 31, 100, 256};
    g_autoptr(Peer) peer = start();

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        for (int seed = 0; seed < (sizes[i] < 50 ? 12 : 2); seed++) {
            g_autoptr(json_t) view =
                begin(peer, "oregon",
                      json_pack("{sb si s{si so*}}", "random", TRUE, "seed", seed, "options",
                                "size", sizes[i], "food", seed % 2 ? json_integer(seed) : NULL));

            g_assert_cmpint(jsontext_get_integer(json_object_get(view, "state"), "x"), ==,
                            sizes[i]);
            json_decref(follow_solver(peer, &view, 0));
            g_assert_cmpstr(field(view, "status"), ==, "won");
            g_assert_cmpstr(field(view, "x"), ==, "1");
        }
    }
}

static void test_oregon_maps_are_like_land(void)
{
    enum {
        ROW = 11
    };
    g_autoptr(Peer) peer = start();
    int starved = 0;
    int proven = 0;

    for (int seed = 0; seed < 100; seed++) {
        g_autoptr(json_t) generated =
            peer_call(peer, "generate", "{'game':'oregon','seed':%d}", seed);
        const char *map = jsontext_get_string(generated, "map");
        const char *grid = strstr(map, "OOO");
        g_autoptr(json_t) view = begin(peer, "oregon", json_pack("{ss}", "map", map));
        g_autoptr(json_t) solution = peer_call(peer, "solve", "{'match':'m'}");

        proven += json_is_true(json_object_get(solution, "proven"));
        g_assert_null(strchr(grid, 'T'));
        g_assert_nonnull(strchr(grid, 'R'));
        for (const char *c = strchr(grid, 'R'); c; c = strchr(c + 1, 'R'))
            g_assert_true(c[-1] == 'R' || c[1] == 'R' || c[-ROW] == 'R' || c[ROW] == 'R');
        while (is_playing(view))
            play(peer, &view,
                 g_str_equal(field(view, "moves.0"), "down") ? "left" : field(view, "moves.0"));
        starved += g_str_equal(field(view, "status"), "lost");
    }
    g_assert_cmpint(starved, >=, 95);
    g_assert_cmpint(proven, >=, 95);
}

static void test_ninja_maps_can_be_won(void)
{
    g_autoptr(Peer) peer = start();

    for (int seed = 0; seed < 200; seed++) {
        json_decref(
            begin(peer, "ninja",
                  json_pack("{sb si s{si}}", "random", TRUE, "seed", seed, "options", "hours", 1)));

        g_autoptr(json_t) solution = peer_call(peer, "solve", "{'match':'m'}");
        g_assert_cmpfloat(json_number_value(json_object_get(solution, "win_probability")), >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/oregon/examples", test_oregon_examples);
    sandbox_add_test("/oregon/hides", test_oregon_hides);
    sandbox_add_test("/oregon/hides-its-size", test_oregon_hides_its_size);
    sandbox_add_slow_test("/oregon/solver-is-exact", test_oregon_solver_is_exact);
    sandbox_add_slow_test("/oregon/maps-can-be-won", test_oregon_maps_can_be_won);
    sandbox_add_test("/oregon/maps-are-like-land", test_oregon_maps_are_like_land);
    sandbox_add_test("/ninja/hides", test_ninja_hides);
    sandbox_add_test("/ninja/solver-is-exact", test_ninja_solver_is_exact);
    sandbox_add_test("/ninja/maps-can-be-won", test_ninja_maps_can_be_won);
    return g_test_run();
}
