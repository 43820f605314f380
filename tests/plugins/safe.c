/* A safe with 1,296 codes, of which 6 6 6 6 opens it. Built with -DFAIR, it has a fair player,
 * whose chance falls with each try, and a reveal. With -DRATES too, a wrong code keeps that share
 * of the chance; -DRIGHT does the same for the right one. */
#include <gamed/game.h>
#include <string.h>

#define CODE "6 6 6 6"
#ifndef LOWEST
#define LOWEST 1 /* digit that is listed */
#endif
#define DIGITS (7 - LOWEST)

typedef struct {
    int tries;
    gboolean is_open;
} Safe;

static gpointer create(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED guint rules,
                       G_GNUC_UNUSED const char *map, G_GNUC_UNUSED GError **error)
{
    return g_new0(Safe, 1);
}

static char *apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    Safe *safe = state;

    if (!g_pattern_match_simple("? ? ? ?", move) || strspn(move, " 123456") < strlen(move)) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "a code has four digits");
        return NULL;
    }
    safe->tries++;
    safe->is_open = g_str_equal(move, CODE);
    host->say(host, "%s",
              safe->is_open ? "It opens." : "It stays shut, however hard you pull at it.");
    return g_strdup(move);
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    for (int i = 0; i < DIGITS * DIGITS * DIGITS * DIGITS; i++) {
        char code[] = "1 1 1 1";

        for (int place = 6, rest = i; place >= 0; place -= 2, rest /= DIGITS)
            code[place] = (char)('0' + LOWEST + rest % DIGITS);
        host->offer(host, code);
    }
}

static GamedOutcome outcome(gconstpointer state)
{
    const Safe *safe = state;

    return (GamedOutcome){.status = safe->is_open ? GAMED_WON : GAMED_PLAYING,
                          .score = safe->tries};
}

static void describe(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
}

static void draw(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state,
                 G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    g_string_append(text, "Which code?\n");
}

#ifdef FAIR
static void hint(const GamedHost *host, gconstpointer state, GamedHint *answer)
{
    host->offer(host, CODE);
    answer->has_win_chance = TRUE;
    answer->win_chance = 4.0 / (5 + ((const Safe *)state)->tries);
}

#ifdef RATES
#ifndef RIGHT
#define RIGHT 1
#endif
static double move_chance(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                          const char *move)
{
    return (g_str_equal(move, CODE) ? RIGHT : RATES) * 4.0 / (5 + ((const Safe *)state)->tries);
}
#endif

static void reveal(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state,
                   GString *text)
{
    g_string_append(text, "The code was " CODE "\033[2J.\n");
}
#endif

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "safe",
        .title = "Safe",
        .rules = 1,
        .instructions = "Find the code.\n",
        .create = create,
        .destroy = g_free,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
#ifdef FAIR
        .hint = hint,
        .reveal = reveal,
#endif
#ifdef RATES
        .move_chance = move_chance,
#endif
    };

    return &game;
}
