#include "catalog.h"

#include "plugin.h"

#include "common/failure.h"
#include "common/places.h"
#include "common/text.h"

#include <string.h>

/* The last version of a file that loaded. */
typedef struct {
    const GamedGame *game;
    GBytes *contents;
} Version;

struct Catalog {
    GPtrArray *dirs;
    GHashTable *versions; /* path -> Version */
    GPtrArray *games;
};

typedef struct {
    Catalog *catalog;
    GPtrArray *games; /* those chosen so far */
    json_t *report;
} Scan;

static void version_free(gpointer data)
{
    Version *version = data;

    g_bytes_unref(version->contents);
    g_free(version);
}

/* Found from the program's own place, so that a build tree or a moved installation uses its own
 * plugins and not those of another version. */
static char *installed_dir(void)
{
    g_autofree char *program_dir = places_program_dir();
    g_autofree char *built = g_build_filename(program_dir, "plugins", ".libs", NULL);
    g_autofree char *prefix = g_path_get_dirname(BINDIR);

    if (g_file_test(built, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&built);
    if (g_str_has_prefix(PLUGINDIR, prefix)) {
        g_autofree char *real_prefix = g_path_get_dirname(program_dir);
        g_autofree char *moved = g_build_filename(real_prefix, &PLUGINDIR[strlen(prefix)], NULL);

        if (g_file_test(moved, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&moved);
    }
    return g_strdup(PLUGINDIR);
}

static void add_dir(Catalog *catalog, const char *dir)
{
    g_autofree char *absolute = g_canonicalize_filename(dir, NULL);

    if (*dir && !g_ptr_array_find_with_equal_func(catalog->dirs, absolute, g_str_equal, NULL))
        g_ptr_array_add(catalog->dirs, g_steal_pointer(&absolute));
}

Catalog *catalog_new(const char *const *extra_dirs)
{
    const char *search_path = g_getenv("GAMED_PLUGIN_PATH");
    g_auto(GStrv) path_dirs = g_strsplit(search_path ? search_path : "", ":", -1);
    g_autofree char *data_dir = places_xdg_dir("XDG_DATA_HOME", ".local/share");
    g_autofree char *user_dir = g_build_filename(data_dir, "plugins", NULL);
    g_autofree char *installed = installed_dir();
    Catalog *catalog = g_new(Catalog, 1);

    catalog->dirs = g_ptr_array_new_with_free_func(g_free);
    catalog->versions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, version_free);
    catalog->games = g_ptr_array_new();
    for (; extra_dirs && *extra_dirs; extra_dirs++)
        add_dir(catalog, *extra_dirs);
    for (char **dir = path_dirs; *dir; dir++)
        add_dir(catalog, *dir);
    add_dir(catalog, user_dir);
    add_dir(catalog, installed);
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    g_ptr_array_unref(catalog->dirs);
    g_hash_table_unref(catalog->versions);
    g_ptr_array_unref(catalog->games);
    g_free(catalog);
}

static const GamedGame *find_in(const GPtrArray *games, const char *name)
{
    for (guint i = 0; i < games->len; i++) {
        const GamedGame *game = games->pdata[i];

        if (g_str_equal(game->name, name))
            return game;
    }
    return NULL;
}

static void report(const Scan *scan, const char *action, const GamedGame *game, const char *path,
                   const char *reason)
{
    g_autofree char *file = text_escaped(path);
    g_autofree char *why = text_escaped(reason);

    json_array_append_new(scan->report,
                          json_pack("{ss ss? ss ss}", "action", action, "game",
                                    game ? game->name : NULL, "file", file, "reason", why));
    g_log(NULL, game ? G_LOG_LEVEL_INFO : G_LOG_LEVEL_WARNING, "%s %s: %s", action, path, reason);
}

static void choose(Scan *scan, const GamedGame *game, const char *path, const char *why_kept)
{
    const GamedGame *before = find_in(scan->catalog->games, game->name);

    if (find_in(scan->games, game->name)) {
        report(scan, "skipped", game, path, "an earlier file has a game of that name");
        return;
    }
    g_ptr_array_add(scan->games, (gpointer)game);
    if (game == before)
        report(scan, "kept", game, path, why_kept);
    else
        report(scan, "loaded", game, path, before ? "changed" : "new");
}

static void scan_file(Scan *scan, const char *path)
{
    const Version *known = g_hash_table_lookup(scan->catalog->versions, path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = plugin_read(path, &error);

    if (contents && known && g_bytes_equal(contents, known->contents)) {
        choose(scan, known->game, path, "unchanged");
        return;
    }

    const GamedGame *game = contents ? plugin_load(path, contents, &error) : NULL;
    if (game) {
        const Version version = {.game = game, .contents = g_steal_pointer(&contents)};

        g_hash_table_insert(scan->catalog->versions, g_strdup(path),
                            g_memdup2(&version, sizeof version));
        choose(scan, game, path, "unchanged");
        return;
    }
    report(scan, "skipped", NULL, path, error->message);
    if (known)
        choose(scan, known->game, path, "the version already loaded goes on serving");
}

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void scan_dir(Scan *scan, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) dir = g_dir_open(path, 0, &error);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    if (!dir) {
        if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            report(scan, "skipped", NULL, path, error->message);
        return;
    }
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir))
        if (g_str_has_suffix(name, ".so"))
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
    g_ptr_array_sort(files, compare_strings);
    for (guint i = 0; i < files->len; i++)
        scan_file(scan, files->pdata[i]);
}

static const char *path_of(const Catalog *catalog, const GamedGame *game)
{
    GHashTableIter iter;
    gpointer path = NULL;
    gpointer version = NULL;

    g_hash_table_iter_init(&iter, catalog->versions);
    while (g_hash_table_iter_next(&iter, &path, &version))
        if (((const Version *)version)->game == game)
            return path;
    return "-";
}

static int compare_games(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const GamedGame *const *)a)->name, (*(const GamedGame *const *)b)->name);
}

json_t *catalog_scan(Catalog *catalog)
{
    Scan scan = {.catalog = catalog, .games = g_ptr_array_new(), .report = json_array()};

    for (guint i = 0; i < catalog->dirs->len; i++)
        scan_dir(&scan, catalog->dirs->pdata[i]);
    for (guint i = 0; i < catalog->games->len; i++) {
        const GamedGame *game = catalog->games->pdata[i];

        if (!find_in(scan.games, game->name))
            choose(&scan, game, path_of(catalog, game),
                   "its file is gone; it serves until a restart");
    }
    g_ptr_array_sort(scan.games, compare_games);
    g_ptr_array_unref(catalog->games);
    catalog->games = scan.games;
    return scan.report;
}

void catalog_add(Catalog *catalog, const GamedGame *game)
{
    g_ptr_array_add(catalog->games, (gpointer)game);
    g_ptr_array_sort(catalog->games, compare_games);
}

const GamedGame *catalog_find(const Catalog *catalog, const char *name, GError **error)
{
    const GamedGame *game = find_in(catalog->games, name);

    if (game || !error)
        return game;

    g_autofree const char **names = g_new0(const char *, catalog->games->len + 1);
    for (guint i = 0; i < catalog->games->len; i++)
        names[i] = ((const GamedGame *)catalog->games->pdata[i])->name;

    const char *nearest = text_nearest(name, names);
    failure_set(error, FAILURE_NO_SUCH_GAME, "there is no game '%s'", name);
    if (nearest)
        failure_append(error, "; did you mean '%s'?", nearest);
    else
        failure_append(error, "; `gamectl games` lists them");
    return NULL;
}

const GPtrArray *catalog_games(const Catalog *catalog)
{
    return catalog->games;
}
