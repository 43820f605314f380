/* Says the words that read_lines() gives it, and refuses a map with none or with a `>` alone. It
 * keeps to the frozen header. With -DRAW it refuses any `>`, and never asks for lines. */
#include <gamed/game.h>

#include <string.h>

static gpointer create(const GamedHost *host, G_GNUC_UNUSED guint rules,
                       G_GNUC_UNUSED const char *map, GError **error)
{
    host->say(host, "rolled %d", (int)host->roll(host, 999));
#ifdef RAW
    if (strchr(map, '>')) {
        host->bad_map(error, 0, "found '>'");
        return NULL;
    }
#else
    if (host->read_lines(host, NULL)->n_words == 0) {
        host->bad_map(error, 0, "found no data");
        return NULL;
    }
    for (const GamedLine *line = host->read_lines(host, NULL); line->n_words > 0; line++) {
        g_autoptr(GString) words = g_string_new(NULL);

        for (guint i = 0; i < line->n_words; i++) {
            if (strcmp(line->words[i], ">") == 0) {
                host->bad_map(error, line->number, "found '>'");
                return NULL;
            }
            g_string_append_printf(words, " %s", line->words[i]);
        }
        host->say(host, "%u:%s", line->number, words->str);
    }
#endif
    return g_malloc(1);
}

static char *apply(const GamedHost *host, G_GNUC_UNUSED gpointer state,
                   G_GNUC_UNUSED const char *move, G_GNUC_UNUSED GError **error)
{
    host->say(host, "rolled %d", (int)host->roll(host, 999));
    return g_strdup("roll");
}

static void list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    host->offer(host, "roll");
}

static GamedOutcome outcome(G_GNUC_UNUSED gconstpointer state)
{
    return (GamedOutcome){GAMED_PLAYING, 0};
}

static void describe(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
}

static void draw(G_GNUC_UNUSED const GamedHost *host, G_GNUC_UNUSED gconstpointer state,
                 G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    g_string_append(text, "Roll?\n");
}

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "words",
        .title = "Words",
        .rules = 1,
        .instructions = "Roll.\n",
        .builtin_map = "1\n",
        .create = create,
        .destroy = g_free,
        .apply = apply,
        .list_moves = list_moves,
        .outcome = outcome,
        .describe = describe,
        .draw = draw,
    };

    return &game;
}
