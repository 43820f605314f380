/* A ball under one of two cups. It is built against the header beside it. */
#include <gamed/game.h>

typedef struct {
    int ball;
    int lifted; /* 0 until one is */
} Cups;

static gpointer create(const GamedHost *host, G_GNUC_UNUSED guint rules,
                       G_GNUC_UNUSED const char *map, GError **error)
{
    const GamedLine *line = host->read_lines(host, NULL);
    const GamedLine *title = host->read_titles(host);

    if (line->n_words != 1 || !g_strv_contains((const char *[]){"1", "2", NULL}, line->words[0]) ||
        (line[1].n_words > 0 && !host->is_note(&line[1]))) {
        host->bad_map(error, line->number, "expected 1 or 2, and then only a note");
        return NULL;
    }
    if (title < line)
        host->say(host, "Welcome to line %u.", title->number);
    return g_memdup2(&(Cups){.ball = line->words[0][0] - '0'}, sizeof(Cups));
}

static char *apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    if (!g_str_equal(move, "1 1") && !g_str_equal(move, "1 2")) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE, "no such cup");
        return NULL;
    }
    ((Cups *)state)->lifted = move[2] - '0';
    return g_strdup(move);
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    host->offer(host, "1 1");
    host->offer(host, "1 2");
}

static GamedOutcome outcome(gconstpointer state)
{
    const Cups *cups = state;

    if (cups->lifted == 0)
        return (GamedOutcome){.status = GAMED_PLAYING};
    return (GamedOutcome){.status = cups->lifted == cups->ball ? GAMED_WON : GAMED_LOST};
}

static void describe(const GamedHost *host, gconstpointer state)
{
    host->put_number(host, "lifted", ((const Cups *)state)->lifted);
}

static void draw(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state,
                 G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    g_string_append(text, "U U\n");
}

static void hint(const GamedHost *host, G_GNUC_UNUSED gconstpointer state, GamedHint *advice)
{
    host->offer(host, "1 1");
    advice->has_win_chance = GAMED_HAS(advice, win_chance);
    advice->win_chance = 0.5;
}

static void reveal(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, GString *text)
{
    g_string_append(text, ((const Cups *)state)->ball == 1 ? "o .\n" : ". o\n");
}

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "cups",
        .title = "Cups",
        .rules = 1,
        .instructions = "Lift one.\n",
        .builtin_map = "The fair\n2\nno peeking\n",
        .create = create,
        .destroy = g_free,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
        .hint = hint,
        .reveal = reveal,
        .has_coordinates = TRUE,
    };

    return &game;
}
