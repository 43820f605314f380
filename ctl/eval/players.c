#include "players.h"

#include "common/failure.h"
#include "streams/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void clear_player(gpointer data)
{
    const Player *player = data;

    g_free(player->name);
    g_free(player->command);
    g_free(player->path);
    g_free(player->save_dir);
    if (player->baseline)
        baseline_free(player->baseline);
    if (player->log >= 0)
        close(player->log);
}

/* The result lasts until the next is added. */
static Player *add_player(GArray *players, PlayerKind kind, const char *name)
{
    const Player player = {.kind = kind, .name = g_strdup(name), .log = -1};

    g_array_append_val(players, player);
    return &g_array_index(players, Player, players->len - 1);
}

static gboolean has_file_named(const Player *players, guint count, const char *name)
{
    for (guint i = 0; i < count; i++)
        if (players[i].kind == PLAYER_FILE && g_str_equal(players[i].name, name))
            return TRUE;
    return FALSE;
}

static void add_command(GArray *players, const char *command)
{
    Player *player = add_player(players, PLAYER_COMMAND, command);
    g_auto(GStrv) words = NULL;

    player->command = g_strdup(command);
    if (g_shell_parse_argv(command, NULL, &words, NULL))
        player->path = g_find_program_in_path(words[0]);
}

/* A colon and a word is no command, while `: > log; bot` is. */
static gboolean add_bot(GArray *players, const char *name, GError **error)
{
    if (g_str_equal(name, ":hint"))
        add_player(players, PLAYER_HINT, name);
    else if (g_str_equal(name, ":random"))
        add_player(players, PLAYER_RANDOM, name);
    else if (!g_regex_match_simple("^:[A-Za-z]+$", name, G_REGEX_RAW, 0))
        add_command(players, name);
    else
        return fail(error, FAILURE_USAGE, "--bot is '%s'; those built in are :hint and :random",
                    name);
    return TRUE;
}

/* NULL if it is a bot. */
static const char *reason_to_pass_over(const char *path)
{
    struct stat file;

    if (stat(path, &file) != 0)
        return errno == ENOENT ? "it is a link to nothing" : g_strerror(errno);
    if (S_ISDIR(file.st_mode))
        return "it is a directory";
    if (!S_ISREG(file.st_mode))
        return "it is not a regular file";
    return access(path, X_OK) == 0 ? NULL : "it is not executable; chmod +x makes it so";
}

static void add_file(GArray *players, const char *name, const char *path, const char *wrapper)
{
    Player *player = add_player(players, PLAYER_FILE, name);
    g_autofree char *quoted = g_shell_quote(path);

    player->path = g_strdup(path);
    player->command = wrapper ? g_strconcat(wrapper, " ", quoted, NULL) : g_strdup(quoted);
}

static GPtrArray *list_directory(const char *path, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, error);

    if (!dir) {
        failure_recast(error, FAILURE_FILE, "--bots takes a directory: ");
        return NULL;
    }

    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir))
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, text_compare_items);
    return names;
}

static gboolean add_directory(GArray *players, const char *dir, const char *wrapper, GError **error)
{
    g_autoptr(GPtrArray) names = list_directory(dir, error);
    const guint before = players->len;

    if (!names)
        return FALSE;
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *path = g_build_filename(dir, name, NULL);
        const char *reason = reason_to_pass_over(path);

        if (reason)
            message_warn(WARNING, "passed over %s: %s", path, reason);
        else if (!has_file_named((const Player *)(gpointer)players->data, players->len, name))
            add_file(players, name, path, wrapper);
        else
            return fail(error, FAILURE_USAGE, "two bots are named %s; rename %s", name, path);
    }
    return players->len > before || fail(error, FAILURE_FILE, "%s has no executable file", dir);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Player *)a)->name, ((const Player *)b)->name);
}

static gboolean add_baselines(GArray *players, const char *path, json_t *kind, GError **error)
{
    g_autoptr(GPtrArray) baselines = baseline_read(path, kind, error);

    while (baselines && baselines->len > 0) {
        Baseline *baseline = g_ptr_array_steal_index(baselines, 0);

        add_player(players, PLAYER_PAST, baseline->name)->baseline = baseline;
    }
    return baselines != NULL;
}

static gboolean add_all(GArray *players, const Invocation *invocation, json_t *kind, GError **error)
{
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
    for (guint i = 0; i < bots->len; i++)
        if (!add_bot(players, bots->pdata[i], error))
            return FALSE;
    for (guint i = 0; i < dirs->len; i++)
        if (!add_directory(players, dirs->pdata[i], wrapper, error))
            return FALSE;
    /* --resume knows a bot by its place, which the order of the directories must not change. */
    qsort(&g_array_index(players, Player, bots->len), players->len - bots->len, sizeof(Player),
          compare_names);
    for (guint i = 0; i < baselines->len; i++)
        if (!add_baselines(players, baselines->pdata[i], kind, error))
            return FALSE;
    g_array_index(players, Player, 0).is_alone = bots->len == 1 && dirs->len == 0;
    return TRUE;
}

GArray *players_read(const Invocation *invocation, json_t *kind, GError **error)
{
    g_autoptr(GArray) players = g_array_new(FALSE, FALSE, sizeof(Player));

    g_array_set_clear_func(players, clear_player);
    return add_all(players, invocation, kind, error) ? g_steal_pointer(&players) : NULL;
}

/* A command is no name for a directory, so it has its number, which a file may have taken. */
static char *choose_save_dir(const Terms *terms, guint index)
{
    const Player *player = &terms->players[index];
    const char *dir = terms->save_dir;

    if (player->is_alone)
        return g_strdup(dir);
    if (player->kind == PLAYER_FILE)
        return g_build_filename(dir, player->name, NULL);

    g_autoptr(GString) name = g_string_new(NULL);
    g_string_printf(name, "%u", index + 1);
    while (has_file_named(terms->players, terms->n_players, name->str))
        g_string_append_c(name, '_');
    return g_build_filename(dir, name->str, NULL);
}

static gboolean open_log(Player *player, gboolean keeps_old, GError **error)
{
    g_autofree char *path = g_build_filename(player->save_dir, "stderr.log", NULL);

    player->log =
        open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (keeps_old ? 0 : O_TRUNC), 0666);
    return player->log >= 0 ||
           fail(error, FAILURE_FILE, "cannot write %s: %s", path, g_strerror(errno));
}

gboolean players_prepare_saving(const Terms *terms, gboolean keeps_logs, GError **error)
{
    for (guint i = 0; i < terms->n_players; i++) {
        Player *player = &terms->players[i];

        if (player->kind == PLAYER_PAST)
            continue;
        player->save_dir = choose_save_dir(terms, i);
        if (g_mkdir_with_parents(player->save_dir, 0777) != 0)
            return fail(error, FAILURE_FILE, "cannot make the directory %s: %s", player->save_dir,
                        g_strerror(errno));
        if (player->kind == PLAYER_FILE && !open_log(player, keeps_logs, error))
            return FALSE;
    }
    return TRUE;
}

char *player_export_path(const Player *player, gint64 seed)
{
    return g_strdup_printf("%s/%" G_GINT64_FORMAT ".json", player->save_dir, seed);
}

gboolean player_plays(const Player *player)
{
    return player->kind != PLAYER_PAST && !player->is_dropped;
}

gboolean player_may_be_dropped(const Player *player)
{
    return player->kind == PLAYER_COMMAND;
}
