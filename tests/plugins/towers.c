/* Three towers, on which blocks are dropped: each doubles its tower's number, and 1024 wins. Its
 * scene has a cursor over whole columns. Built with -DFAULT=..., the scene is faulty in that way.
 */
#include <gamed/game.h>

enum fault {
    NONE,
    TOO_FEW_CELLS,
    TOO_MANY_CELLS,
    NO_ROWS,
    UNLISTED_MOVE,
    UNKNOWN_COLOR,
    CHANGES_STATE,
    INVALID_UTF8,
    CRASHES_WHEN_WHOLE,
    CRASHES_AT_4,
    CONTROL_CHARACTERS, /* which is allowed */
};

#ifndef FAULT
#define FAULT NONE
#endif

enum {
    TOWERS = 3,
    GOAL = 1024,
};

static const enum fault fault = FAULT;
static const char *const moves[] = {"a", "b", "c", "d"};

static gpointer create(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED guint rules,
                       G_GNUC_UNUSED const char *map, G_GNUC_UNUSED GError **error)
{
    return g_memdup2((int[]){1, 1, 1}, TOWERS * sizeof(int));
}

static char *apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    for (int i = 0; i < TOWERS; i++) {
        if (g_str_equal(move, moves[i])) {
            ((int *)state)[i] *= 2;
            return g_strdup(move);
        }
    }
    g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "there is no such tower");
    return NULL;
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    for (int i = 0; i < TOWERS; i++)
        host->offer(host, moves[i]);
}

static GamedOutcome outcome(gconstpointer state)
{
    const int *towers = state;
    const int highest = MAX(towers[0], MAX(towers[1], towers[2]));

    return (GamedOutcome){.status = highest >= GOAL ? GAMED_WON : GAMED_PLAYING, .score = highest};
}

static void describe(const GamedHost *host, gconstpointer state)
{
    host->put_number(host, "first", *(const int *)state);
}

static void draw(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state,
                 G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    g_string_append(text, "Which tower?\n");
}

static void scene(const GamedHost *host, gconstpointer state, gboolean is_whole)
{
    const int *towers = state;
    const int cells = 2 * TOWERS + (fault == TOO_MANY_CELLS) - (fault == TOO_FEW_CELLS);
    const char *top = fault == CONTROL_CHARACTERS ? "\033[2J"
                      : fault == INVALID_UTF8     ? "\xff"
                                                  : "^";

    if ((fault == CRASHES_WHEN_WHOLE && is_whole) || (fault == CRASHES_AT_4 && towers[0] == 4))
        g_abort();
    if (fault == CHANGES_STATE)
        *(int *)state += 1;
    host->add_board(host, &(GamedBoard){.rows = fault == NO_ROWS ? 0 : 2,
                                        .columns = TOWERS,
                                        .symbol_width = 4,
                                        .has_column_numbers = TRUE,
                                        .other_name = "build c",
                                        .other_key = " "});
    for (int i = 0; i < cells; i++) {
        g_autofree char *number = g_strdup_printf("%d", towers[i % TOWERS]);
        const char *move = moves[i % TOWERS + (fault == UNLISTED_MOVE)];

        host->add_cell(
            host, &(GamedCell){.symbol = i < TOWERS ? top : number,
                               .style = fault == UNKNOWN_COLOR ? "bold on bleu" : "on blue",
                               .other_move = outcome(state).status == GAMED_PLAYING ? "c" : NULL,
                               .move = outcome(state).status == GAMED_PLAYING ? move : NULL});
    }
}

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "towers",
        .title = "Towers",
        .rules = 1,
        .instructions = "Build a tower of 1024.\n",
        .create = create,
        .destroy = g_free,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
        .scene = scene,
    };

    return &game;
}
