/* Pick the door with the prize. It is built against the header beside it, and uses all of it. */
#include <gamed/game.h>

typedef struct {
    gint64 prize;
    gint64 points;
    gint64 picked;
} Doors;

static gboolean is_data(const GamedLine *line)
{
    return g_str_equal(line->words[0], "prize");
}

static gpointer create(const GamedHost *host, guint rules, const char *map, GError **error)
{
    const GamedLine *line = host->read_lines(host, is_data);
    Doors doors = {.points = host->option(host, "points", 0) * rules};

    if (!map || !GAMED_HAS(host, out_of_time) || line->n_words != 2 ||
        !g_ascii_string_to_signed(line->words[1], 10, 1, 2, &doors.prize, NULL)) {
        host->bad_map(error, line->number, "expected prize 1 or 2");
        return NULL;
    }
    return g_memdup2(&doors, sizeof doors);
}

static char *apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    Doors *doors = state;

    if (!g_str_equal(move, "1") && !g_str_equal(move, "2")) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "no such door");
        return NULL;
    }
    doors->picked = move[0] - '0';
    host->say(host, "It creaks %d times.", (int)host->roll(host, 99));
    return g_strdup(move);
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    host->offer(host, "1");
    host->offer(host, "2");
}

static GamedOutcome outcome(gconstpointer state)
{
    const Doors *doors = state;

    if (doors->picked == doors->prize)
        return (GamedOutcome){GAMED_WON, doors->points};
    return (GamedOutcome){doors->picked ? GAMED_LOST : GAMED_PLAYING, 0};
}

static void describe(const GamedHost *host, gconstpointer state)
{
    const Doors *doors = state;

    host->begin_list(host, "doors");
    for (int door = 1; door <= 2; door++) {
        host->begin_object(host, NULL);
        host->put_number(host, "number", door);
        host->put_boolean(host, "open", door == doors->picked);
        host->end(host);
    }
    host->end(host);
    host->put_string(host, "wood", "oak");
}

static void draw(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state,
                 GamedDetail detail, GString *text)
{
    g_string_append(text, detail == GAMED_DRAW_FULL ? "D1 D2\nWhich?\n" : "Done.\n");
}

static char *generate(const GamedHost *host, G_GNUC_UNUSED GError **error)
{
    return g_strdup_printf("prize %d\n",
                           (int)host->option(host, "door", 1 + (gint64)host->roll(host, 1)));
}

static void solve(const GamedHost *host, gconstpointer state, GamedSolution *solution)
{
    const Doors *doors = state;

    host->offer(host, doors->prize == 1 ? "1" : "2");
    solution->win_probability = 1;
    solution->expected_score = (double)doors->points;
    solution->proven = !host->out_of_time(host);
}

static gsize footprint(G_GNUC_UNUSED gconstpointer state)
{
    return sizeof(Doors);
}

const GamedGame *gamed_game(void)
{
    static const GamedOption options[] = {
        {"points", "for a win", 1, 9, 7, 0},
        {"door", "of the prize", 1, 2, 0, GAMED_OPTION_NO_DEFAULT | GAMED_OPTION_GENERATE_ONLY},
        {0},
    };
    static const GamedSymbol legend[] = {{"D1", "a door", "red", "D?", TRUE}, {0}};
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "doors",
        .title = "Doors",
        .rules = 1,
        .instructions = "Pick one.\n",
        .options = options,
        .builtin_map = "Hall\nprize 2\n",
        .map_format = "prize N\n",
        .legend = legend,
        .splash = "Knock knock.\n",
        .has_menu = TRUE,
        .map_prompt = "Which hall?",
        .win_screen = "A prize!\n",
        .lose_screen = "A goat.\n",
        .create = create,
        .destroy = g_free,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
        .generate = generate,
        .solve = solve,
        .footprint = footprint,
    };

    return &game;
}
