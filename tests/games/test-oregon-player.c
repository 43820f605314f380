/* How often Oregon's fair player wins on families of maps, and how true its chances are. With
 * --verbose this prints its win rates and errors; MAPS sets how many of each are played. */
#include "../support/playing.h"

#include <math.h>

enum {
    LARGEST = 12,
    MIDWAY = 12, /* the turn whose chance is checked, beside the first */
};

typedef struct {
    int size;
    int food;
    char grid[LARGEST][LARGEST];
} Land;

typedef enum {
    AS_IT_IS = 0,
    LEFT_TO_RIGHT = 1,
    UPSIDE_DOWN = 2,
    BOTH = 3,
} Mirror;

static json_t *begin_land(Peer *peer, const Land *land, Mirror mirror)
{
    g_autoptr(GString) map = g_string_new(NULL);
    const int last = land->size - 1;

    g_string_printf(map, "MapSize:%d\nFood:%d\n", land->size, land->food);
    for (int y = 0; y <= last; y++) {
        for (int x = 0; x <= last; x++)
            g_string_append_c(map, land->grid[mirror & UPSIDE_DOWN ? last - y : y]
                                             [mirror & LEFT_TO_RIGHT ? last - x : x]);
        g_string_append_c(map, '\n');
    }
    return begin(peer, "a", "oregon", json_pack("{ss}", "map", map->str));
}

/* The families */

static Land generated(Peer *peer, int seed)
{
    g_autoptr(json_t) reply = peer_call(peer, "generate", "{'game':'oregon','seed':%d}", seed);
    g_auto(GStrv) lines = g_strsplit(jsontext_get_string(reply, "map"), "\n", -1);
    Land land = {.size = 8, .food = (int)g_ascii_strtoll(lines[2] + strlen("Food:"), NULL, 10)};

    for (int y = 0; y < land.size; y++)
        memcpy(land.grid[y], lines[6 + y] + 1, land.size);
    return land;
}

static Land scatter(GRand *random, int size, int food, const char *letters)
{
    Land land = {.size = size, .food = food};

    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            land.grid[y][x] = letters[g_rand_int_range(random, 0, (int)strlen(letters))];
    land.grid[0][0] = 'Z';
    land.grid[size - 1][size - 1] = 'X';
    return land;
}

static Land equally_likely(G_GNUC_UNUSED Peer *peer, int seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    return scatter(random, 8, 50, "NRGBEHCFDT");
}

/* Each author has favourite letters, and leaves some of the land empty. */
static Land draw(GRand *random)
{
    static const char choice[] = "EEHHBBGGCCFDT";
    char letters[] = "************NNNNNNNNNN";
    const int size = g_rand_int_range(random, 6, LARGEST - 1);

    for (char *letter = letters; *letter == '*'; letter++)
        *letter = choice[g_rand_int_range(random, 0, (int)strlen(choice))];
    letters[g_rand_int_range(random, 15, sizeof letters)] = '\0';
    return scatter(random, size, 10 * g_rand_int_range(random, 3, 8), letters);
}

static Land own_mix(G_GNUC_UNUSED Peer *peer, int seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);

    return draw(random);
}

static Land river_with_a_gap(G_GNUC_UNUSED Peer *peer, int seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Land land = draw(random);
    const int y = g_rand_int_range(random, 2, land.size - 2);

    memset(land.grid[y], 'R', land.size);
    land.grid[y][g_rand_int_range(random, 0, land.size)] = 'N';
    return land;
}

static Land end_anywhere(G_GNUC_UNUSED Peer *peer, int seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Land land = draw(random);
    const int y = g_rand_int_range(random, 0, land.size - 1);

    land.grid[0][0] = 'N';
    land.grid[y][g_rand_int_range(random, 0, land.size)] = 'Z';
    return land;
}

/* Playing them */

/* In points. An error is how much more the chances promised than was won. */
typedef struct {
    double wins;
    double error_at_first;
    double error_midway;
} Result;

/* Seeds go from 1. A mirror of -1 is each in turn. */
static Result measure(const char *name, Land (*make)(Peer *peer, int seed), int maps, int mirror)
{
    g_autoptr(Peer) peer = start();
    Result result = {0};
    int long_matches = 0;

    maps = g_getenv("MAPS") ? (int)g_ascii_strtoll(g_getenv("MAPS"), NULL, 10) : maps;
    for (int seed = 1; seed <= maps; seed++) {
        const Land land = make(peer, seed);
        g_autoptr(json_t) view = begin_land(peer, &land, mirror < 0 ? seed % 4 : mirror);
        double chances[MIDWAY] = {0};
        int turn = 0;

        for (; has_status(view, "playing"); turn++) {
            g_autoptr(json_t) hint = ask_hint(peer, view);

            g_assert_cmpint(turn, <, 500);
            if (turn < MIDWAY)
                chances[turn] = chance_of(hint);
            play(peer, &view, jsontext_get_string(hint, "move"));
        }

        const int has_won = has_status(view, "won");
        result.wins += 100.0 * has_won / maps;
        result.error_at_first += 100 * (chances[0] - has_won) / maps;
        result.error_midway += turn >= MIDWAY ? 100 * (chances[MIDWAY - 1] - has_won) : 0;
        long_matches += turn >= MIDWAY;
    }
    result.error_midway /= long_matches;
    g_test_message("%s: wins %.1f%%; its chance is off by %+.1f at first, and %+.1f at turn %d",
                   name, result.wins, result.error_at_first, result.error_midway, MIDWAY);
    return result;
}

static void test_generated(void)
{
    const Result result = measure("generated", generated, 1000, AS_IT_IS);

    g_assert_cmpfloat(result.wins, >=, 83);
    g_assert_cmpfloat(fabs(result.error_at_first), <, 5);
    g_assert_cmpfloat(fabs(result.error_midway), <, 5);
}

static void test_mirrored(void)
{
    const double wins = measure("as generated", generated, 150, AS_IT_IS).wins;

    g_assert_cmpfloat_with_epsilon(measure("left to right", generated, 150, LEFT_TO_RIGHT).wins,
                                   wins, 4);
    g_assert_cmpfloat_with_epsilon(measure("upside down", generated, 150, UPSIDE_DOWN).wins, wins,
                                   4);
    g_assert_cmpfloat_with_epsilon(measure("both", generated, 150, BOTH).wins, wins, 4);
}

static void test_learns(void)
{
    g_assert_cmpfloat(fabs(measure("equally likely", equally_likely, 200, AS_IT_IS).error_midway),
                      <, 15);
}

static void test_drawn(void)
{
    const Result mix = measure("own mix", own_mix, 200, -1);
    const Result river = measure("river with a gap", river_with_a_gap, 200, -1);
    const Result hidden = measure("end anywhere", end_anywhere, 200, -1);

    g_assert_cmpfloat(mix.wins, >=, 65);
    g_assert_cmpfloat(river.wins, >=, 58);
    g_assert_cmpfloat(hidden.wins, >=, 80);
    g_assert_cmpfloat(fabs(mix.error_midway), <, 15);
    g_assert_cmpfloat(fabs(river.error_midway), <, 15);
    g_assert_cmpfloat(fabs(hidden.error_midway), <, 15);
}

static void test_builtin(void)
{
    g_autoptr(Peer) peer = start();
    g_autoptr(json_t) view = begin(peer, "a", "oregon", json_object());

    follow_hints(peer, &view, 100);
    g_assert_true(has_status(view, "won"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_slow_test("/oregon/generated", test_generated);
    sandbox_add_slow_test("/oregon/mirrored", test_mirrored);
    sandbox_add_test("/oregon/learns", test_learns);
    sandbox_add_slow_test("/oregon/drawn", test_drawn);
    sandbox_add_test("/oregon/builtin", test_builtin);
    return g_test_run();
}
