#include "catalog.h"

#include "child.h"

#include "common/failure.h"
#include "common/places.h"

#include <string.h>

enum {
    MOST_AT_ONCE = 16,
    PATIENCE_MILLISECONDS = 2000, /* for the slowest file, before the others begin to serve */
};

/* A file in a scan, or a folder that could not be read. */
typedef struct {
    char *path;
    Job *job;      /* while it is being loaded; */
    GError *error; /* then this, or the catalog has its version */
    gboolean is_done;
} File;

struct Catalog {
    const Settings *settings;
    const char *program;
    GPtrArray *dirs;
    GHashTable *versions; /* path -> the last Game that loaded from it */
    GPtrArray *games;
    Task *on_change;

    GPtrArray *files;  /* of the scan that is under way, in order of precedence; or NULL */
    GPtrArray *before; /* the games as it began */
    guint patience;
    Task task;
    guint asked; /* scans */
    guint done;
    GQueue waiters;
    json_t *report;
};

/* Which game each name stands for, as it is being decided. */
typedef struct {
    const Catalog *catalog;
    GPtrArray *games;
    json_t *report; /* NULL if the choice is only for the time being */
} Choice;

static void file_free(gpointer data)
{
    File *file = data;

    g_free(file->path);
    g_clear_pointer(&file->job, job_free);
    g_clear_error(&file->error);
    g_free(file);
}

static void unref_game(gpointer game)
{
    game_unref(game);
}

static Game *find_in(const GPtrArray *games, const char *name)
{
    for (guint i = 0; i < games->len; i++)
        if (strcmp(((const Game *)games->pdata[i])->name, name) == 0)
            return games->pdata[i];
    return NULL;
}

/* Folders */

static char *installed_dir(void)
{
    return places_own_dir("plugins/.libs", PLUGINDIR);
}

static void add_dir(GPtrArray *dirs, const char *dir)
{
    g_autofree char *absolute = g_canonicalize_filename(dir, NULL);

    if (*dir && !g_ptr_array_find_with_equal_func(dirs, absolute, g_str_equal, NULL))
        g_ptr_array_add(dirs, g_steal_pointer(&absolute));
}

/* The extra ones, then the user's, then the installed ones; absolute, and each once. */
static GPtrArray *list_dirs(const char *const *extra_dirs)
{
    g_autofree char *data_dir = places_xdg_dir("XDG_DATA_HOME", ".local/share");
    g_autofree char *user_dir = g_build_filename(data_dir, "plugins", NULL);
    g_autofree char *installed = installed_dir();
    GPtrArray *dirs = g_ptr_array_new_with_free_func(g_free);

    for (; extra_dirs && *extra_dirs; extra_dirs++)
        add_dir(dirs, *extra_dirs);
    add_dir(dirs, user_dir);
    add_dir(dirs, installed);
    return dirs;
}

/* Adds the paths of a folder's plugins, in order. A folder that is not there has none. */
static gboolean read_dir(const char *path, GPtrArray *files, GError **error)
{
    g_autoptr(GError) problem = NULL;
    g_autoptr(GDir) dir = g_dir_open(path, 0, &problem);

    if (!dir && !g_error_matches(problem, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
        g_propagate_error(error, g_steal_pointer(&problem));
        return FALSE;
    }
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir)) != NULL;)
        if (g_str_has_suffix(name, ".so"))
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
    g_ptr_array_sort(files, text_compare_items);
    return TRUE;
}

gboolean catalog_is_bundled(const char *file)
{
    g_auto(GStrv) bundled = g_strsplit(BUNDLED_PLUGINS, " ", -1);
    g_autofree char *installed = installed_dir();
    g_autofree char *home = g_canonicalize_filename(installed, NULL);
    g_autofree char *dir = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);

    return g_str_equal(dir, home) && g_strv_contains((const char *const *)bundled, name);
}

/* Choosing */

static void report(const Choice *choice, const char *action, const Game *game, const char *path,
                   const char *reason)
{
    g_autofree char *file = text_escaped(path);
    g_autofree char *why = text_escaped(reason);

    if (!choice->report)
        return;
    json_array_append_new(choice->report,
                          json_pack("{ss ss? ss ss}", "action", action, "game",
                                    game ? game->name : NULL, "file", file, "reason", why));
    g_log(NULL, game ? G_LOG_LEVEL_INFO : G_LOG_LEVEL_WARNING, "%s %s: %s", action, path, reason);
}

static void choose(const Choice *choice, Game *game, const char *why_kept)
{
    const Game *before = find_in(choice->catalog->before, game->name);

    if (find_in(choice->games, game->name)) {
        report(choice, "skipped", game, game->path, "an earlier file has a game of that name");
        return;
    }
    g_ptr_array_add(choice->games, game_ref(game));
    if (game == before)
        report(choice, "kept", game, game->path, why_kept);
    else
        report(choice, "loaded", game, game->path, before ? "changed" : "new");
}

static int compare_games(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const Game *const *)a)->name, (*(const Game *const *)b)->name);
}

static void publish(Catalog *catalog, json_t *report_to)
{
    const Choice choice = {catalog, g_ptr_array_new_with_free_func(unref_game), report_to};

    for (guint i = 0; i < catalog->files->len; i++) {
        const File *file = catalog->files->pdata[i];
        Game *game = g_hash_table_lookup(catalog->versions, file->path);

        if (file->error)
            report(&choice, "skipped", NULL, file->path, file->error->message);
        if (game)
            choose(&choice, game,
                   file->error ? "the version already loaded goes on serving" : "unchanged");
    }
    for (guint i = 0; i < catalog->games->len; i++) {
        Game *game = catalog->games->pdata[i];

        if (!find_in(choice.games, game->name))
            choose(&choice, game, "its file is gone; it serves until a restart");
        game->is_retired = TRUE;
    }
    for (guint i = 0; i < choice.games->len; i++)
        ((Game *)choice.games->pdata[i])->is_retired = FALSE;
    g_ptr_array_sort(choice.games, compare_games);
    g_ptr_array_unref(catalog->games);
    catalog->games = choice.games;
    task_wake(catalog->on_change);
}

/* Scanning */

static gboolean must_isolate(const Catalog *catalog, const char *path)
{
    const Isolate isolate = catalog->settings->isolate;

    return isolate == ISOLATE_ALL || (isolate == ISOLATE_AUTO && !catalog_is_bundled(path));
}

static void finish_file(Catalog *catalog, File *file)
{
    Game *known = g_hash_table_lookup(catalog->versions, file->path);
    Game *game = game_load_finish(g_steal_pointer(&file->job), known,
                                  must_isolate(catalog, file->path), &file->error);

    file->is_done = TRUE;
    if (game)
        g_hash_table_replace(catalog->versions, game->path, game);
}

static File *add_file(Catalog *catalog, const char *path)
{
    File *file = g_new0(File, 1);

    file->path = g_strdup(path);
    g_ptr_array_add(catalog->files, file);
    return file;
}

static gboolean on_late(gpointer data)
{
    Catalog *catalog = data;

    catalog->patience = 0;
    publish(catalog, NULL);
    return G_SOURCE_REMOVE;
}

static void begin_scan(Catalog *catalog)
{
    catalog->before = g_ptr_array_ref(catalog->games);
    catalog->patience = g_timeout_add(PATIENCE_MILLISECONDS, on_late, catalog);
    catalog->files = g_ptr_array_new_with_free_func(file_free);
    for (guint i = 0; i < catalog->dirs->len; i++) {
        g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
        GError *error = NULL;

        if (!read_dir(catalog->dirs->pdata[i], paths, &error)) {
            File *folder = add_file(catalog, catalog->dirs->pdata[i]);

            folder->error = error;
            folder->is_done = TRUE;
        }
        for (guint j = 0; j < paths->len; j++)
            add_file(catalog, paths->pdata[j]);
    }
    task_wake(&catalog->task);
}

/* A version that neither serves nor has a file any more will never be wanted again. */
static gboolean is_useless(gpointer path, gpointer game, gpointer data)
{
    const Catalog *catalog = data;

    for (guint i = 0; i < catalog->files->len; i++)
        if (g_str_equal(((const File *)catalog->files->pdata[i])->path, path))
            return FALSE;
    return !g_ptr_array_find(catalog->games, game, NULL);
}

static void drop_scan(Catalog *catalog)
{
    task_cancel(&catalog->task);
    g_clear_handle_id(&catalog->patience, g_source_remove);
    g_clear_pointer(&catalog->files, g_ptr_array_unref);
    g_clear_pointer(&catalog->before, g_ptr_array_unref);
}

static void end_scan(Catalog *catalog)
{
    const gboolean is_in_time = catalog->patience != 0;

    json_decref(catalog->report);
    catalog->report = json_array();
    publish(catalog, catalog->report);
    g_hash_table_foreach_remove(catalog->versions, is_useless, catalog);
    drop_scan(catalog);
    /* At the start this keeps nobody waiting, and the daemon is then ready with no children. */
    if (catalog->done == 0 && is_in_time)
        children_reap();
    if (++catalog->done < catalog->asked)
        begin_scan(catalog);
    while (catalog->waiters.head)
        task_wake(g_queue_pop_head(&catalog->waiters));
}

/* From the last file, so that the installed games wait behind no plugin that hangs. */
static void scan(gpointer data)
{
    Catalog *catalog = data;
    File *next = NULL;
    guint under_way = 0;

    for (guint i = 0; i < catalog->files->len; i++) {
        File *file = catalog->files->pdata[i];

        if (file->job && file->job->is_done)
            finish_file(catalog, file);
        if (file->job)
            under_way++;
        else if (!file->is_done)
            next = file;
    }
    if (next && under_way < MOST_AT_ONCE) {
        next->job = game_load_start(next->path, catalog->settings, catalog->program, &catalog->task,
                                    &next->error);
        next->is_done = !next->job;
        task_wake(&catalog->task);
    } else if (under_way == 0) {
        end_scan(catalog);
    }
}

guint catalog_rescan(Catalog *catalog)
{
    catalog->asked = catalog->done + (catalog->files ? 2 : 1);
    if (!catalog->files)
        begin_scan(catalog);
    return catalog->asked;
}

gboolean catalog_is_starting(const Catalog *catalog)
{
    return catalog->done == 0 && catalog->patience != 0;
}

gboolean catalog_await(Catalog *catalog, guint scan, Task *task)
{
    catalog_stop_waiting(catalog, task);
    if (catalog->done < scan)
        g_queue_push_tail(&catalog->waiters, task);
    return catalog->done >= scan;
}

void catalog_stop_waiting(Catalog *catalog, const Task *task)
{
    g_queue_remove(&catalog->waiters, task);
}

json_t *catalog_report(const Catalog *catalog)
{
    return catalog->report;
}

/* The catalog itself */

Catalog *catalog_new(const Settings *settings, Task *on_change)
{
    Catalog *catalog = g_new(Catalog, 1);

    *catalog = (Catalog){
        .settings = settings,
        .program = child_own_program(),
        .dirs = list_dirs((const char *const *)settings->plugin_dirs),
        .versions = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, unref_game),
        .games = g_ptr_array_new_with_free_func(unref_game),
        .on_change = on_change,
        .task = {.run = scan, .data = catalog},
    };
    return catalog;
}

void catalog_free(Catalog *catalog)
{
    drop_scan(catalog);
    g_ptr_array_unref(catalog->dirs);
    g_hash_table_unref(catalog->versions);
    g_ptr_array_unref(catalog->games);
    json_decref(catalog->report);
    g_free(catalog);
    children_reap();
}

void catalog_add(Catalog *catalog, Game *game)
{
    g_ptr_array_add(catalog->games, game_ref(game));
    g_ptr_array_sort(catalog->games, compare_games);
}

Game *catalog_find(const Catalog *catalog, const char *name, GError **error)
{
    Game *game = find_in(catalog->games, name);

    if (game || !error)
        return game;

    g_autofree const char **names = g_new0(const char *, catalog->games->len + 1);
    for (guint i = 0; i < catalog->games->len; i++)
        names[i] = ((const Game *)catalog->games->pdata[i])->name;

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
