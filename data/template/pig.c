/* Pig, a dice game: the template for a game of your own. Copy it, change .name, and build it:
 *
 *     cc -shared -o pig.so pig.c $(pkg-config --cflags --libs gamed)
 *     gamed --check pig.so
 *
 * gamed/game.h says what each callback may do. Saving, undo, export and bots need no code here. */
#include <gamed/game.h>

/* All that changes lives here, never in a global: many matches share this code. */
typedef struct {
    int goal;
    int rounds_left;
    int banked;
    int pot;
} Pig;

static gpointer pig_create(const GamedHost *host, G_GNUC_UNUSED guint rules,
                           G_GNUC_UNUSED const char *map, G_GNUC_UNUSED GError **error)
{
    Pig *pig = g_new0(Pig, 1);

    pig->goal = (int)host->option(host, "goal", 0);
    pig->rounds_left = (int)host->option(host, "rounds", 0);
    return pig;
}

static void end_round(Pig *pig)
{
    pig->pot = 0;
    pig->rounds_left--;
}

static void roll(const GamedHost *host, Pig *pig)
{
    const int die = 1 + (int)host->roll(host, 5);

    if (die == 1) {
        host->say(host, "You roll a 1, and lose the pot.");
        end_round(pig);
    } else {
        host->say(host, "You roll a %d.", die);
        pig->pot += die;
    }
}

static void hold(const GamedHost *host, Pig *pig)
{
    host->say(host, "You bank %d.", pig->pot);
    pig->banked += pig->pot;
    end_round(pig);
}

/* Decide whether the move is legal before changing anything. */
static char *pig_apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    Pig *pig = state;

    if (g_str_equal(move, "roll") || g_str_equal(move, "r")) {
        roll(host, pig);
        return g_strdup("roll");
    }
    if (!g_str_equal(move, "hold") && !g_str_equal(move, "h")) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "'%s' is not a move", move);
        return NULL;
    }
    if (pig->pot == 0) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "the pot is empty");
        return NULL;
    }
    hold(host, pig);
    return g_strdup("hold");
}

static void pig_list_moves(const GamedHost *host, gconstpointer state)
{
    const Pig *pig = state;

    host->offer(host, "roll");
    if (pig->pot > 0)
        host->offer(host, "hold");
}

static GamedOutcome pig_outcome(gconstpointer state)
{
    const Pig *pig = state;
    GamedOutcome outcome = {.status = GAMED_PLAYING, .score = pig->banked};

    if (pig->banked >= pig->goal)
        outcome.status = GAMED_WON;
    else if (pig->rounds_left == 0)
        outcome.status = GAMED_LOST;
    return outcome;
}

/* For scripts: `gamectl get pot`. */
static void pig_describe(const GamedHost *host, gconstpointer state)
{
    const Pig *pig = state;

    host->put_number(host, "goal", pig->goal);
    host->put_number(host, "rounds_left", pig->rounds_left);
    host->put_number(host, "banked", pig->banked);
    host->put_number(host, "pot", pig->pot);
}

/* For people. The last line is the question. */
static void pig_draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                     G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    const Pig *pig = state;
    const GamedStatus status = pig_outcome(pig).status;

    g_string_append_printf(text, "Banked: %d of %d  Pot: %d  Rounds left: %d\n", pig->banked,
                           pig->goal, pig->pot, pig->rounds_left);
    if (status == GAMED_PLAYING)
        g_string_append(text, "Roll or hold?\n");
    else
        g_string_append(text, status == GAMED_WON ? "You win!\n" : "You are out of rounds.\n");
}

static const GamedOption options[] = {
    {.name = "goal", .help = "points to bank", .lowest = 1, .highest = 1000, .default_value = 50},
    {.name = "rounds", .help = "rounds to play", .lowest = 1, .highest = 100, .default_value = 6},
    {0},
};

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "pig",
        .title = "Pig",
        .rules = 1,
        .instructions = "Bank the goal before the rounds run out. Each `roll` adds a die to the\n"
                        "pot, but a 1 loses the pot and ends the round. `hold` banks the pot and\n"
                        "ends the round.\n",
        .options = options,
        .create = pig_create,
        .destroy = g_free,
        .apply = pig_apply,
        .list_moves = pig_list_moves,
        .outcome = pig_outcome,
        .describe = pig_describe,
        .draw = pig_draw,
    };

    return &game;
}
