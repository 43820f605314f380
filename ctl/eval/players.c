#include "players.h"

#include "handin.h"
#include "outcome.h"
#include "paths.h"

#include "common/failure.h"
#include "streams/messages.h"

#include <stdlib.h>

static void clear_player(gpointer data)
{
    const Player *player = data;

    g_free(player->name);
    g_free(player->source);
    g_free(player->flaw);
    g_strfreev(player->launch);
    g_free(player->checksum);
    g_free(player->path);
    g_free(player->save_dir);
    if (player->baseline)
        baseline_free(player->baseline);
    g_hash_table_unref(player->outcomes);
}

/* The result lasts until the next is added. */
static Player *add_player(GArray *players, PlayerKind kind, const char *name)
{
    const Player player = {.kind = kind, .name = g_strdup(name), .outcomes = outcomes_new()};

    g_array_append_val(players, player);
    return &g_array_index(players, Player, players->len - 1);
}

/* Adds nothing unless it is a file that can be read. */
static void sum_file(GChecksum *sum, const char *path)
{
    if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
        checksum_add_file(sum, path, NULL);
}

static gboolean expand_variable(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *name = g_match_info_fetch(match, 1);
    const char *value = g_getenv(name && *name ? name : "HOME");

    g_string_append(out, value ? value : "");
    return FALSE;
}

/* A word may name files as in `--weights=FILE`, `bot<FILE;`, `~/FILE` or `$PWD/FILE`. One after `>`
 * is left out, since the command itself changes it. */
static char *sum_named_files(const char *program, char *const *words)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GRegex) variable = g_regex_new("~(?=/)|\\$\\{?(\\w+)\\}?", G_REGEX_RAW, 0, NULL);

    sum_file(sum, program);
    for (guint i = 0; words && words[i]; i++) {
        if (i > 0 && g_str_has_suffix(words[i - 1], ">"))
            continue;

        g_autofree char *word = g_regex_replace_eval(
            variable, words[i], (gssize)strcspn(words[i], ">"), 0, 0, expand_variable, NULL, NULL);
        g_auto(GStrv) parts =
            g_strsplit_set(word, g_file_test(word, G_FILE_TEST_EXISTS) ? "" : " =<;|&()", -1);
        for (char **part = parts; *part; part++)
            sum_file(sum, *part);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void add_command(GArray *players, const char *command, gboolean wants_checksum)
{
    Player *player = add_player(players, PLAYER_COMMAND, command);
    g_auto(GStrv) words = NULL;

    player->launch = g_strdupv((char *[]){(char *)command, NULL});
    if (g_shell_parse_argv(command, NULL, &words, NULL))
        player->path = g_find_program_in_path(words[0]);
    if (wants_checksum)
        player->checksum = sum_named_files(player->path, words);
}

/* A colon and a word is no command, while `: > log; bot` is. */
static gboolean add_bot(GArray *players, const char *name, gboolean wants_checksum, GError **error)
{
    if (g_str_equal(name, ":hint"))
        add_player(players, PLAYER_HINT, name);
    else if (g_str_equal(name, ":random"))
        add_player(players, PLAYER_RANDOM, name);
    else if (!g_regex_match_simple("^:[A-Za-z]+$", name, G_REGEX_RAW, 0))
        add_command(players, name, wants_checksum);
    else
        return fail(error, FAILURE_USAGE, "--bot is '%s'; those built in are :hint and :random",
                    name);
    return TRUE;
}

/* The folder of a class may also have the results, the store or another class in it. */
static gboolean has_other_use(const Context *context, const char *path)
{
    g_autoptr(GPtrArray) classes = invocation_values(context->invocation, OPT_BOTS);
    const char *results = context->invocation->values[OPT_SAVE];

    return g_ptr_array_find_with_equal_func(classes, path, (GEqualFunc)places_same, NULL) ||
           (results && places_same(path, results)) ||
           places_same(path, context->client->places->state_dir);
}

static gboolean add_class(GArray *players, const Context *context, const char *dir, GError **error)
{
    g_autoptr(GPtrArray) paths = folder_list(dir, error);
    const guint before = players->len;

    if (!paths) {
        failure_recast(error, FAILURE_FILE, "--bots takes a directory: ");
        return FALSE;
    }
    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        const char *reason = has_other_use(context, path) ? "this run has another use for it"
                                                          : handin_reason_to_pass_over(path);

        if (reason) {
            message_warn(WARNING, "passed over %s: %s", path, reason);
            continue;
        }

        Player *player = add_player(players, PLAYER_HAND_IN, strrchr(path, '/') + 1);
        player->source = g_strdup(path);
        if (!handin_read(player, context->invocation->values[OPT_BOT_WRAPPER], error))
            return FALSE;
    }
    return players->len > before || fail(error, FAILURE_FILE, "%s has no hand-in", dir);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Player *)a)->name, ((const Player *)b)->name);
}

static gboolean sort_by_name(Player *hand_ins, guint count, GError **error)
{
    qsort(hand_ins, count, sizeof *hand_ins, compare_names);
    for (guint i = 1; i < count; i++)
        if (compare_names(&hand_ins[i - 1], &hand_ins[i]) == 0)
            return fail(error, FAILURE_USAGE, "two bots are named %s; rename %s", hand_ins[i].name,
                        hand_ins[i].source);
    return TRUE;
}

static gboolean add_baselines(GArray *players, const char *path, json_t *kind, GError **error)
{
    g_autoptr(GPtrArray) baselines = baseline_read(path, kind, error);

    while (baselines && baselines->len > 0) {
        Baseline *baseline = g_ptr_array_steal_index(baselines, 0);
        Player *player = add_player(players, PLAYER_PAST, baseline->name);

        player->baseline = baseline;
        g_hash_table_unref(player->outcomes);
        player->outcomes = g_hash_table_ref(baseline->rows);
    }
    return baselines != NULL;
}

static gboolean add_all(GArray *players, const Context *context, json_t *kind, GError **error)
{
    const Invocation *invocation = context->invocation;
    g_autoptr(GPtrArray) bots = invocation_values(invocation, OPT_BOT);
    g_autoptr(GPtrArray) dirs = invocation_values(invocation, OPT_BOTS);
    g_autoptr(GPtrArray) baselines = invocation_values(invocation, OPT_BASELINE);
    const char *wrapper = invocation->values[OPT_BOT_WRAPPER];

    if (bots->len == 0 && dirs->len == 0)
        return fail(error, FAILURE_USAGE,
                    "eval needs --bot COMMAND; for a directory of bots, give --bots DIR");
    if (wrapper && dirs->len == 0)
        return fail(error, FAILURE_USAGE,
                    "--bot-wrapper is for the files of --bots; with --bot, put it in the command");
    if ((wrapper || dirs->len == 0) &&
        (invocation_has(invocation, OPT_BOT_MEMORY) || invocation_has(invocation, OPT_BOT_ALLOW)))
        return fail(error, FAILURE_USAGE,
                    "--bot-memory and --bot-allow are for the room of a hand-in, and %s",
                    wrapper ? "--bot-wrapper takes its place" : "a --bot has none");
    for (guint i = 0; i < bots->len; i++)
        if (!add_bot(players, bots->pdata[i], invocation_has(invocation, OPT_RESUME), error))
            return FALSE;
    for (guint i = 0; i < dirs->len; i++)
        if (!add_class(players, context, dirs->pdata[i], error))
            return FALSE;
    if (!sort_by_name(&g_array_index(players, Player, bots->len), players->len - bots->len, error))
        return FALSE;
    for (guint i = 0; i < baselines->len; i++)
        if (!add_baselines(players, baselines->pdata[i], kind, error))
            return FALSE;
    if (invocation_has(invocation, OPT_AGAINST_BEST))
        add_player(players, PLAYER_SOLVER, "the solver");
    return TRUE;
}

GArray *players_read(const Context *context, json_t *kind, GError **error)
{
    g_autoptr(GArray) players = g_array_new(FALSE, FALSE, sizeof(Player));

    g_array_set_clear_func(players, clear_player);
    return add_all(players, context, kind, error) ? g_steal_pointer(&players) : NULL;
}

gboolean player_plays(const Player *player)
{
    return player->kind != PLAYER_PAST && !player->is_dropped;
}
