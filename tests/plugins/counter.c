/* Counts to 12 by `one` and `two`. Built with -DFAULT=..., it breaks the contract in that way. */
#include <gamed/game.h>
#include <stdlib.h>
#include <unistd.h>

enum fault {
    NONE,
    GLOBAL_STATE,
    OWN_RANDOMNESS,
    REFUSAL_CHANGES_STATE,
    LISTED_MOVE_REFUSED,
    ACCEPTS_JUNK,
    CRASH,
    HANG,
    INVALID_UTF8,
    WRONG_ABI,
    ROLLS_WHILE_DESCRIBING,
    CRASH_ON_LOAD,
    CONTROL_IN_BOARD,
    LEAK,
    LISTS_NOTHING,
};

#ifndef FAULT
#define FAULT NONE
#endif
#ifndef TWO
#define TWO 2 /* another value changes the rules behind old matches' backs */
#endif
#ifndef GOAL
#define GOAL 12
#endif
#ifndef FROM
#define FROM 0 /* the count at which a fault in apply() begins */
#endif
#ifndef MOST_MOVES
#define MOST_MOVES G_MAXINT /* in all matches together; it crashes at the next */
#endif
#ifndef RULES
#define RULES 1
#endif

static const enum fault fault = FAULT;
static int shared_count;
static int moves;

static gpointer create(const GamedHost *host, guint rules, const char *map, GError **error)
{
    (void)map;
    if (rules < RULES) {
        g_set_error(error, host->errors, GAMED_ERROR_OLD_RULES, "version %u is history", rules);
        return NULL;
    }
    shared_count = 0;
    return fault == GLOBAL_STATE ? &shared_count : g_new0(int, 1);
}

static void destroy(gpointer state)
{
    if (state != &shared_count)
        g_free(state);
}

static char *apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    int *count = state;
    const gboolean is_two = g_str_equal(move, "two");
    const enum fault now = *count >= FROM ? fault : NONE;

    if (moves++ == MOST_MOVES)
        abort();
    if ((!is_two && !g_str_equal(move, "one") && now != ACCEPTS_JUNK) ||
        (now == LISTED_MOVE_REFUSED && *count >= 5)) {
        *count += now == REFUSAL_CHANGES_STATE;
        host->say(host, "Rolled %d before refusing.", (int)host->roll(host, 1000));
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "no");
        return NULL;
    }
    if (now == CRASH && is_two && *count >= 2)
        abort();
    while (now == HANG && *count >= 5)
        pause();
    if (now == LEAK && *count < FROM + TWO)
        host->say(host, "%s", g_strdup("Lost."));
    *count += is_two ? TWO : 1;
    host->say(host, "Rolled %d.",
              now == OWN_RANDOMNESS ? g_random_int_range(0, 1000) : (int)host->roll(host, 1000));
    return g_strdup(move);
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    if (fault == LISTS_NOTHING)
        return;
    host->offer(host, "one");
    host->offer(host, "two");
}

static GamedOutcome outcome(gconstpointer state)
{
    const int count = *(const int *)state;

    return (GamedOutcome){.status = count >= GOAL ? GAMED_WON : GAMED_PLAYING, .score = count};
}

static void describe(const GamedHost *host, gconstpointer state)
{
    if (fault == ROLLS_WHILE_DESCRIBING)
        host->roll(host, 1);
    host->put_string(host, "note",
                     fault == INVALID_UTF8 && *(const int *)state >= 3 ? "\xff" : "\033[2J");
}

static void draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                 G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    if (fault == CONTROL_IN_BOARD)
        g_string_append(text, "x\033[2J\n");
    g_string_append_printf(text, "At %d\033[2J. Next?\n", *(const int *)state);
}

const GamedGame *gamed_game(void)
{
    static const GamedSymbol legend[] = {{.symbol = "x", .meaning = "any", .pattern = "x*"}, {0}};
    static const GamedGame game = {
        .abi = GAMED_ABI + (FAULT == WRONG_ABI),
        .size = sizeof(GamedGame),
        .name = "counter",
        .title = "Counter",
        .rules = RULES,
        .instructions = "Count to 12.\n",
        .legend = legend,
        .create = create,
        .destroy = destroy,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
    };

    if (fault == CRASH_ON_LOAD)
        abort();
    return &game;
}
