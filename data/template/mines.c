/* Minesweeper: the template for a game on a board. Copy it, change .name, and build it:
 *
 *     cc -shared -o mines.so mines.c $(pkg-config --cflags --libs gamed)
 *     gamed --check mines.so
 *
 * pig.c is a simpler start. What is new here is mines_scene(), which gives the game its screen. */
#include <gamed/game.h>

enum {
    LONGEST_SIDE = 30,
    SAFE_SQUARES = 9, /* The first square that is dug, and those round it, have no mine. */
    MOVE_SIZE = 32,
};

typedef struct {
    gboolean has_mine;
    gboolean is_dug;
    gboolean is_flagged;
    int mines_near;
} Square;

/* A square's index is row * side + column, from 0. */
typedef struct {
    int side;
    int mines;
    int dug;
    int flags;
    gboolean has_exploded;
    Square squares[];
} Field;

/* The rules */

static gpointer mines_create(const GamedHost *host, G_GNUC_UNUSED guint rules,
                             G_GNUC_UNUSED const char *map, GError **error)
{
    const int side = (int)host->option(host, "size", 0);
    const int mines = (int)host->option(host, "mines", 0);

    if (mines > side * side - SAFE_SQUARES) {
        g_set_error(error, host->errors, GAMED_ERROR_BAD_OPTION, "%d mines do not fit", mines);
        return NULL;
    }

    Field *field = g_malloc0(sizeof *field + sizeof(Square) * side * side);
    field->side = side;
    field->mines = mines;
    return field;
}

static gboolean are_near(const Field *field, int a, int b)
{
    return ABS(a / field->side - b / field->side) <= 1 &&
           ABS(a % field->side - b % field->side) <= 1;
}

static void lay_mines(const GamedHost *host, Field *field, int first_dug)
{
    const int count = field->side * field->side;

    for (int laid = 0; laid < field->mines;) {
        const int mine = (int)host->roll(host, count - 1);

        if (field->squares[mine].has_mine || are_near(field, mine, first_dug))
            continue;
        field->squares[mine].has_mine = TRUE;
        for (int i = 0; i < count; i++)
            field->squares[i].mines_near += are_near(field, mine, i);
        laid++;
    }
}

/* A square with no mine near it opens its neighbours too. */
static void dig(Field *field, int index)
{
    Square *square = &field->squares[index];

    field->flags -= square->is_flagged;
    square->is_flagged = FALSE;
    square->is_dug = TRUE;
    field->has_exploded = square->has_mine;
    field->dug += !square->has_mine;
    for (int i = 0; square->mines_near == 0 && i < field->side * field->side; i++)
        if (!field->squares[i].is_dug && are_near(field, index, i))
            dig(field, i);
}

static GamedOutcome mines_outcome(gconstpointer state)
{
    const Field *field = state;
    GamedOutcome outcome = {.status = GAMED_PLAYING, .score = field->dug};

    if (field->has_exploded)
        outcome.status = GAMED_LOST;
    else if (field->dug == field->side * field->side - field->mines)
        outcome.status = GAMED_WON;
    return outcome;
}

/* The moves */

/* Spells the move that flags or digs a square, or returns NULL if that is not legal now. */
static const char *spell(const Field *field, int index, gboolean flags, char move[MOVE_SIZE])
{
    const Square *square = &field->squares[index];

    if (mines_outcome(field).status != GAMED_PLAYING || square->is_dug ||
        (square->is_flagged && !flags))
        return NULL;
    g_snprintf(move, MOVE_SIZE, "%s%d %d", flags ? "flag " : "", index / field->side + 1,
               index % field->side + 1);
    return move;
}

static void mines_list_moves(const GamedHost *host, gconstpointer state)
{
    const Field *field = state;
    char move[MOVE_SIZE];

    for (int i = 0; i < 2 * field->side * field->side; i++)
        if (spell(field, i / 2, i % 2, move))
            host->offer(host, move);
}

static char *mines_apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    Field *field = state;
    const gboolean flags = g_str_has_prefix(move, "flag");
    char legal[MOVE_SIZE];

    for (int i = 0; i < field->side * field->side; i++) {
        if (g_strcmp0(spell(field, i, flags, legal), move) != 0)
            continue;
        if (flags) {
            field->squares[i].is_flagged = !field->squares[i].is_flagged;
            field->flags += field->squares[i].is_flagged ? 1 : -1;
        } else {
            if (field->dug == 0)
                lay_mines(host, field, i);
            dig(field, i);
        }
        return g_strdup(move);
    }
    g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE,
                "'%s' is not a square that you can dig or flag", move);
    return NULL;
}

/* What the player sees */

/* Mines show only once the match is over. */
static GamedCell look_at(const Field *field, int index, gboolean is_over)
{
    static const GamedCell numbers[] = {
        {.symbol = ".", .style = "dim #808080 on #e4e4e4"},
        {.symbol = "1", .style = "bold #0000d7 on #e4e4e4"},
        {.symbol = "2", .style = "bold #005f00 on #e4e4e4"},
        {.symbol = "3", .style = "bold #d70000 on #e4e4e4"},
        {.symbol = "4", .style = "bold #5f00af on #e4e4e4"},
        {.symbol = "5", .style = "bold #870000 on #e4e4e4"},
        {.symbol = "6", .style = "bold #005f5f on #e4e4e4"},
        {.symbol = "7", .style = "bold on #e4e4e4"},
        {.symbol = "8", .style = "bold on #e4e4e4"},
    };
    const Square *square = &field->squares[index];
    const gboolean is_odd = (index / field->side + index % field->side) % 2;

    if (square->has_mine && is_over)
        return (GamedCell){.symbol = "*",
                           .style = square->is_dug ? "bold reverse on red" : "bold on #303030"};
    if (square->is_flagged)
        return (GamedCell){.symbol = "F", .style = "bold reverse on #ffaf00"};
    if (square->is_dug)
        return numbers[square->mines_near];
    return (GamedCell){.symbol = "#",
                       .style = is_odd ? "#87d787 on #005f00" : "#afffaf on #008700"};
}

static void mines_describe(const GamedHost *host, gconstpointer state)
{
    const Field *field = state;
    char row[LONGEST_SIDE + 1] = "";

    host->put_number(host, "flags", field->flags);
    host->begin_list(host, "field");
    for (int i = 0; i < field->side * field->side; i++) {
        row[i % field->side] = *look_at(field, i, field->has_exploded).symbol;
        if ((i + 1) % field->side == 0)
            host->put_string(host, NULL, row);
    }
    host->end(host);
}

static const char *last_line(const Field *field)
{
    static const char *const lines[] = {[GAMED_PLAYING] = "Where will you dig?",
                                        [GAMED_WON] = "The field is clear!",
                                        [GAMED_LOST] = "You dug up a mine."};

    return lines[mines_outcome(field).status];
}

static void mines_draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                       G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    const Field *field = state;

    for (int i = 0; i < field->side * field->side; i++)
        g_string_append_printf(text, "%s%c", look_at(field, i, field->has_exploded).symbol,
                               (i + 1) % field->side == 0 ? '\n' : ' ');
    g_string_append_printf(text, "Flags: %d of %d\n%s\n", field->flags, field->mines,
                           last_line(field));
}

/* The scene says what there is to see and to pick. `gamectl play` lays it out in the window. */
static void mines_scene(const GamedHost *host, gconstpointer state, gboolean is_whole)
{
    const Field *field = state;
    const int count = field->side * field->side;

    host->add_board(host, &(GamedBoard){.rows = field->side,
                                        .columns = field->side,
                                        .has_row_numbers = TRUE,
                                        .has_column_numbers = TRUE,
                                        .move_name = "dig",
                                        .other_name = "flag",
                                        .other_key = "f"});
    for (int i = 0; i < count; i++) {
        GamedCell cell = look_at(field, i, is_whole || field->has_exploded);
        char moves[2][MOVE_SIZE];

        cell.move = spell(field, i, FALSE, moves[0]);
        cell.other_move = spell(field, i, TRUE, moves[1]);
        host->add_cell(host, &cell);
    }
    host->add_gauge(host, &(GamedGauge){.label = "Dug",
                                        .value = field->dug,
                                        .most = count - field->mines,
                                        .color = "green"});
    host->add_line(host, GAMED_LINE_PANEL, NULL, "Flags: %d of %d", field->flags, field->mines);
    host->add_line(host, GAMED_LINE_QUESTION, NULL, "%s", last_line(field));
}

static const GamedOption options[] = {
    {.name = "size", .help = "width", .lowest = 5, .highest = LONGEST_SIDE, .default_value = 9},
    {.name = "mines", .help = "mines to lay", .lowest = 1, .highest = 500, .default_value = 10},
    {0},
};

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "mines",
        .title = "Minesweeper",
        .rules = 1,
        .instructions = "Dig every square that has no mine. A number counts the mines round it.\n"
                        "`3 4` digs in row 3 and column 4, and `flag 3 4` sets or lifts a flag.\n"
                        "On the screen, `f` or a right click does that too.\n",
        .options = options,
        .create = mines_create,
        .destroy = g_free,
        .apply = mines_apply,
        .list_moves = mines_list_moves,
        .outcome = mines_outcome,
        .describe = mines_describe,
        .draw = mines_draw,
        .has_coordinates = TRUE,
        .scene = mines_scene,
    };

    return &game;
}
