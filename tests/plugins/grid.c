/* A board of 36x36 with no player on it, and so 1,296 moves: mark three squares to win. Its corners
 * are A, B, C and D. -DKIND=... changes it. */
#include <gamed/game.h>
#include <stdlib.h>
#include <string.h>

enum kind {
    PLAIN,
    NO_LEGEND,
    SOLVES,
    HAS_WORDS,  /* two more moves, named like words of `play`'s own */
    HAS_LABELS, /* a title and a letter for each column, above a board of other symbols */
    TAKES_ANY_MAP,
    CRASHES_ON_A_MAP, /* but for its own */
};

#ifndef KIND
#define KIND PLAIN
#endif

enum {
    SIDE = 36,
    GOAL = 3,
};

typedef struct {
    char squares[SIDE][SIDE];
    int marked;
} Grid;

static const enum kind kind = KIND;
static const char own_map[] = "grid\n";

static gpointer create(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED guint rules,
                       const char *map, G_GNUC_UNUSED GError **error)
{
    if (kind == CRASHES_ON_A_MAP && g_strcmp0(map, own_map) != 0)
        abort();

    Grid *grid = g_new0(Grid, 1);
    memset(grid->squares, '.', sizeof grid->squares);
    grid->squares[0][0] = 'A';
    grid->squares[0][SIDE - 1] = 'B';
    grid->squares[SIDE - 1][0] = 'C';
    grid->squares[SIDE - 1][SIDE - 1] = 'D';
    return grid;
}

static char *apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    Grid *grid = state;
    char *rest = NULL;
    const gint64 row = g_ascii_strtoll(move, &rest, 10);
    const gint64 column = g_ascii_strtoll(rest, &rest, 10);

    if (kind == HAS_WORDS && (g_str_equal(move, "undo") || g_str_equal(move, "quit")))
        return g_strdup(move);
    if (*rest || row < 1 || row > SIDE || column < 1 || column > SIDE) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "there is no such square");
        return NULL;
    }
    grid->squares[row - 1][column - 1] = '#';
    grid->marked++;
    return g_strdup_printf("%d %d", (int)row, (int)column);
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_autofree char *move = g_strdup_printf("%d %d", i / SIDE + 1, i % SIDE + 1);

        host->offer(host, move);
    }
    if (kind == HAS_WORDS) {
        host->offer(host, "undo");
        host->offer(host, "quit");
    }
}

static GamedOutcome outcome(gconstpointer state)
{
    const Grid *grid = state;

    return (GamedOutcome){.status = grid->marked >= GOAL ? GAMED_WON : GAMED_PLAYING,
                          .score = grid->marked};
}

static void describe(const GamedHost *host, gconstpointer state)
{
    host->put_number(host, "marked", ((const Grid *)state)->marked);
}

static void draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                 G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    const Grid *grid = state;

    for (int i = 0; kind == HAS_LABELS && i < SIDE; i++)
        g_string_append_printf(text, "%s%c%c", i == 0 ? "A title\n" : "", 'a' + i % 26,
                               i < SIDE - 1 ? ' ' : '\n');
    for (int i = 0; i < SIDE * SIDE; i++)
        g_string_append_printf(text, "%c%c", grid->squares[i / SIDE][i % SIDE],
                               i % SIDE < SIDE - 1 ? ' ' : '\n');
    g_string_append(text, grid->marked >= GOAL ? "Done.\n" : "Which square?\n");
}

static void solve(const GamedHost *host, G_GNUC_UNUSED gconstpointer state, GamedSolution *solution)
{
    host->offer(host, "2 2");
    solution->win_probability = 1;
}

const GamedGame *gamed_game(void)
{
    static const GamedSymbol legend[] = {
        {.symbol = "A", .meaning = "corner", .style = "bold yellow"},
        {.symbol = "B", .meaning = "corner", .style = "white"},
        {.symbol = "C", .meaning = "corner"},
        {.symbol = "D", .meaning = "corner"},
        {.symbol = ".", .meaning = "square", .pattern = KIND == HAS_LABELS ? NULL : "?"},
        {0}};
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "grid",
        .title = "Grid",
        .rules = 1,
        .instructions = "Mark three squares.\n",
        .builtin_map = KIND >= TAKES_ANY_MAP ? own_map : NULL,
        .legend = KIND == NO_LEGEND ? NULL : legend,
        .create = create,
        .destroy = g_free,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
        .solve = KIND == SOLVES ? solve : NULL,
        .has_coordinates = TRUE,
    };

    return &game;
}
