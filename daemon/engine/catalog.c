#include "catalog.h"

#include "child.h"

#include "common/failure.h"
#include "common/places.h"

#include <string.h>

enum {
    PATIENCE_MILLISECONDS = 2000, /* for the slowest file, before the others begin to serve */
};

/* A file in a scan, or a folder that could not be read. */
typedef struct {
    char *path;
    Job *job;      /* while it is being loaded; */
    Game *game;    /* then this, */
    GError *error; /* or this */
} File;

struct Catalog {
    const Settings *settings;
    const char *program;
    GPtrArray *dirs;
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

static void file_free(gpointer data)
{
    File *file = data;

    g_free(file->path);
    g_clear_pointer(&file->job, job_free);
    g_clear_pointer(&file->game, game_unref);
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

static Game *find_by_path(const GPtrArray *games, const char *path)
{
    for (guint i = 0; i < games->len; i++)
        if (strcmp(((const Game *)games->pdata[i])->path, path) == 0)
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

/* `to` is NULL if the choice is only for the time being. */
static void report(json_t *to, const char *action, const Game *game, const char *path,
                   const char *reason)
{
    g_autofree char *file = text_escaped(path);
    g_autofree char *why = text_escaped(reason);

    if (!to)
        return;
    json_array_append_new(to, json_pack("{ss ss? ss ss}", "action", action, "game",
                                        game ? game->name : NULL, "file", file, "reason", why));
    g_log(NULL, game ? G_LOG_LEVEL_INFO : G_LOG_LEVEL_WARNING, "%s %s: %s", action, path, reason);
}

static void choose(const Catalog *catalog, Game *game, const char *why_kept, json_t *report_to)
{
    const Game *before = find_in(catalog->before, game->name);

    if (find_in(catalog->games, game->name)) {
        report(report_to, "skipped", game, game->path, "an earlier file has a game of that name");
        return;
    }
    game->is_retired = FALSE;
    g_ptr_array_add(catalog->games, game_ref(game));
    if (game == before)
        report(report_to, "kept", game, game->path, why_kept);
    else
        report(report_to, "loaded", game, game->path, before ? "changed" : "new");
}

static int compare_games(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const Game *const *)a)->name, (*(const Game *const *)b)->name);
}

static void publish(Catalog *catalog, json_t *report_to)
{
    g_autoptr(GPtrArray) old = catalog->games;

    catalog->games = g_ptr_array_new_with_free_func(unref_game);
    for (guint i = 0; i < old->len; i++)
        ((Game *)old->pdata[i])->is_retired = TRUE;
    for (guint i = 0; i < catalog->files->len; i++) {
        const File *file = catalog->files->pdata[i];
        Game *game = file->game ? file->game : find_by_path(old, file->path);

        if (file->error)
            report(report_to, "skipped", NULL, file->path, file->error->message);
        if (game)
            choose(catalog, game,
                   file->error ? "the version already loaded goes on serving" : "unchanged",
                   report_to);
    }
    for (guint i = 0; i < old->len; i++)
        if (!find_in(catalog->games, ((const Game *)old->pdata[i])->name))
            choose(catalog, old->pdata[i], "its file is gone; it serves until a restart",
                   report_to);
    g_ptr_array_sort(catalog->games, compare_games);
    task_wake(catalog->on_change);
}

/* Scanning */

static gboolean must_isolate(const Catalog *catalog, const char *path)
{
    const Isolate isolate = catalog->settings->isolate;

    return isolate == ISOLATE_ALL || (isolate == ISOLATE_AUTO && !catalog_is_bundled(path));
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

        if (!read_dir(catalog->dirs->pdata[i], paths, &error))
            add_file(catalog, catalog->dirs->pdata[i])->error = error;
        for (guint j = 0; j < paths->len; j++) {
            File *file = add_file(catalog, paths->pdata[j]);

            file->job = game_load_start(file->path, catalog->settings, catalog->program,
                                        &catalog->task, &file->error);
        }
    }
    task_wake(&catalog->task);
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
    drop_scan(catalog);
    /* No client is waiting yet, so the daemon can reap the loaders before it reports that it is
     * ready. */
    if (catalog->done == 0 && is_in_time)
        children_reap();
    if (++catalog->done < catalog->asked)
        begin_scan(catalog);
    while (catalog->waiters.head)
        task_wake(g_queue_pop_head(&catalog->waiters));
}

static void scan(gpointer data)
{
    Catalog *catalog = data;
    guint under_way = 0;

    for (guint i = 0; i < catalog->files->len; i++) {
        File *file = catalog->files->pdata[i];

        if (file->job && file->job->is_done)
            file->game = game_load_finish(g_steal_pointer(&file->job),
                                          find_by_path(catalog->games, file->path),
                                          must_isolate(catalog, file->path), &file->error);
        under_way += file->job != NULL;
    }
    if (under_way == 0)
        end_scan(catalog);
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
