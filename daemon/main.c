/* gamed's command line, and its life from start to stop. */
#include "check/check.h"
#include "common/failure.h"
#include "common/lock.h"
#include "game/plugin.h"
#include "log.h"
#include "process.h"
#include "rpc/server.h"

#include <glib-unix.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_MEMORY_MIB = 48,
    MOST_MEMORY_MIB = 2047,
};

typedef struct {
    char *state_dir;
    char *socket;
    char **plugin_dirs;
    char *check;
    char *probe;
    gboolean sync;
    gboolean background;
    gboolean games;
    gboolean version;
    gboolean help;
} Settings;

static void settings_clear(Settings *settings)
{
    g_free(settings->state_dir);
    g_free(settings->socket);
    g_strfreev(settings->plugin_dirs);
    g_free(settings->check);
    g_free(settings->probe);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, settings_clear)

/* GLib's own usage line has an ellipsis that the C locale prints as a question mark. */
static void print_help(GOptionContext *context)
{
    g_autofree char *help = g_option_context_get_help(context, TRUE, NULL);

    printf("Usage: gamed [OPTION]...\n"
           "Serves turn-based games to gamectl, which starts it when needed.\n%s",
           strstr(help, "\n\n") + 1);
}

/* Every value is a file name, which GOption passes on as bytes in any locale. */
static gboolean read_settings(Settings *settings, int argc, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"state-dir", 0, 0, G_OPTION_ARG_FILENAME, &settings->state_dir,
         "Keep the matches, the lock and the socket in DIR", "DIR"},
        {"socket", 0, 0, G_OPTION_ARG_FILENAME, &settings->socket, "Listen on PATH", "PATH"},
        {"plugin-dir", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->plugin_dirs,
         "Look for games in DIR first; may be repeated", "DIR"},
        {"sync", 0, 0, G_OPTION_ARG_NONE, &settings->sync,
         "Wait for the disk, so that a power cut loses nothing", NULL},
        {"background", 0, 0, G_OPTION_ARG_NONE, &settings->background,
         "Log to gamed.log; close standard error once ready", NULL},
        {"check", 0, 0, G_OPTION_ARG_FILENAME, &settings->check, "Test a plugin and exit",
         "PLUGIN.so"},
        {"games", 0, 0, G_OPTION_ARG_NONE, &settings->games,
         "Print the names of the games and exit", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &settings->version, "Print the version and exit",
         NULL},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &settings->help, "Print this and exit", NULL},
        {"probe", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &settings->probe, NULL, NULL},
        {0},
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    const char *sync = g_getenv("GAMED_SYNC");

    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, error)) {
        failure_recast(error, FAILURE_USAGE, "%s", "");
        failure_append(error, "; see `gamed --help`");
        return FALSE;
    }
    if (argc > 1)
        return fail(error, FAILURE_USAGE, "unexpected '%s'; commands go to gamectl", argv[1]);
    if (settings->help)
        print_help(context);
    settings->sync |= sync && *sync && !g_str_equal(sync, "0");
    return TRUE;
}

static gboolean read_budget(gsize *budget, GError **error)
{
    const char *text = g_getenv("GAMED_MEMORY");
    guint64 mebibytes = DEFAULT_MEMORY_MIB;

    if (text && *text &&
        !g_ascii_string_to_unsigned(text, 10, 0, MOST_MEMORY_MIB, &mebibytes, NULL))
        return fail(error, FAILURE_USAGE, "GAMED_MEMORY is '%s'; give 0 to %d, in MiB", text,
                    MOST_MEMORY_MIB);
    *budget = mebibytes * MIB;
    return TRUE;
}

static gboolean on_stop_signal(gpointer data)
{
    g_main_loop_quit(((Service *)data)->loop);
    return G_SOURCE_CONTINUE;
}

static gboolean on_reload_signal(gpointer data)
{
    json_decref(catalog_scan(((Service *)data)->catalog));
    return G_SOURCE_CONTINUE;
}

static gboolean run_service(const Settings *settings, Service *service, GError **error)
{
    g_unix_signal_add(SIGTERM, on_stop_signal, service);
    g_unix_signal_add(SIGINT, on_stop_signal, service);
    g_unix_signal_add(SIGHUP, on_reload_signal, service);
    json_decref(catalog_scan(service->catalog));

    g_autoptr(Server) server = server_new(service, error);
    if (!server)
        return FALSE;
    /* Every path is absolute by now, and a daemon should not keep a file system busy. */
    if (chdir("/") != 0)
        g_warning("cannot leave the working directory");
    g_info("version %s is listening on %s", PACKAGE_VERSION, service->places->socket);
    process_notify("READY=1");
    if (settings->background)
        log_take_over_stderr();

    g_main_loop_run(service->loop);
    process_notify("STOPPING=1");
    g_info("stopping");
    return TRUE;
}

static gboolean serve(const Settings *settings, GError **error)
{
    g_auto(Places) places = {0};
    gsize budget = 0;

    if (!read_budget(&budget, error) ||
        !places_init(&places, settings->state_dir, settings->socket, error) ||
        !places_make_dir(places.state_dir, error) || !lock_take(&places, error))
        return FALSE;

    g_autofree char *log_path = places_file(&places, "gamed.log");
    g_autofree char *store_path = places_file(&places, "store.db");
    if (settings->background)
        log_open_file(log_path);

    Database *database = database_open(store_path, settings->sync, error);
    if (!database)
        return FALSE;

    g_autoptr(Catalog) catalog = catalog_new((const char *const *)settings->plugin_dirs);
    g_autoptr(Service) service = service_new(&places, catalog, database, budget);

    /* As after `rm -rf` of a script's own state directory: nothing more could be kept. */
    process_quit_without(store_path, service->loop);
    return run_service(settings, service, error);
}

static void print_games(const Settings *settings)
{
    g_autoptr(Catalog) catalog = catalog_new((const char *const *)settings->plugin_dirs);

    json_decref(catalog_scan(catalog));
    for (guint i = 0; i < catalog_games(catalog)->len; i++)
        puts(((const GamedGame *)catalog_games(catalog)->pdata[i])->name);
}

static int report(const GError *error)
{
    g_autofree char *message = failure_message(error);

    fprintf(stderr, "gamed: %s\n", message);
    return failure_exit_status(error);
}

int main(int argc, char **argv)
{
    g_auto(Settings) settings = {0};
    g_autoptr(GError) error = NULL;

    process_prepare();
    if (!read_settings(&settings, argc, argv, &error))
        return report(error);
    if (settings.help)
        return EXIT_SUCCESS;
    if (settings.probe)
        return plugin_probe(settings.probe);
    if (settings.check)
        return check_plugin(settings.check, &error) ? EXIT_SUCCESS : report(error);

    if (settings.version) {
        puts("gamed " PACKAGE_VERSION);
    } else if (settings.games) {
        print_games(&settings);
    } else {
        log_init();
        if (!serve(&settings, &error))
            return report(error);
    }
    return EXIT_SUCCESS;
}
