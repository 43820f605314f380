/* gamed's life from start to stop. */
#include "check/check.h"
#include "commandline.h"
#include "common/failure.h"
#include "common/lock.h"
#include "game/plugin.h"
#include "log.h"
#include "process.h"
#include "rpc/listener.h"
#include "rpc/server.h"
#include "store/errand.h"
#include "store/upkeep.h"

#include <glib-unix.h>
#include <stdio.h>
#include <unistd.h>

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

static gboolean run_service(const CommandLine *line, Service *service, GError **error)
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
    if (line->background)
        log_take_over_stderr();

    g_main_loop_run(service->loop);
    process_notify("STOPPING=1");
    g_info("stopping");
    return TRUE;
}

/* A daemon that is given the socket gets all new clients, so no other is of any use. */
static gboolean claim_places(const CommandLine *line, Places *places, GError **error)
{
    if (!places_init(places, line->state_dir, line->socket, error) ||
        !listener_inherit(places, error) || !places_make_state_dir(places, error))
        return FALSE;

    const gboolean takes_over = line->take_over || places->socket_is_managed;
    return lock_take(places, takes_over ? LOCK_EVICT : LOCK_IF_FREE, error);
}

static gboolean serve(const CommandLine *line, const Settings *settings, GError **error)
{
    g_auto(Places) places = {0};

    if (!claim_places(line, &places, error))
        return FALSE;

    g_autofree char *log_path = places_file(&places, "gamed.log");
    g_autofree char *store_path = places_file(&places, "store.db");
    if (line->background)
        log_open_file(log_path);

    Database *database = database_open(store_path, settings->sync, error);
    if (!database)
        return FALSE;

    g_autoptr(Catalog) catalog = catalog_new((const char *const *)settings->plugin_dirs);
    g_autoptr(Service) service = service_new(&places, catalog, database, settings->memory);
    g_autoptr(Upkeep) upkeep = upkeep_new(database, service->loop);
    return run_service(line, service, error);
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
    listener_refuse_waiting(error);
    return failure_exit_status(error);
}

static gboolean run(const CommandLine *line, GError **error)
{
    g_auto(Settings) settings = {0};

    if (!settings_read(&settings, &line->settings, error))
        return FALSE;
    if (line->check)
        return check_plugin(line->check, error);
    if (line->games) {
        print_games(&settings);
        return TRUE;
    }
    log_init();
    return serve(line, &settings, error);
}

int main(int argc, char **argv)
{
    g_auto(CommandLine) line = {0};
    g_autoptr(GError) error = NULL;

    process_prepare();
    if (!command_line_parse(&line, argc, argv, &error))
        return report(error);
    if (line.help)
        return EXIT_SUCCESS;
    if (line.probe)
        return plugin_probe(line.probe);
    if (line.errand)
        return errand_run(line.errand, line.errand_file, line.state_dir);
    if (line.version)
        puts("gamed " PACKAGE_VERSION);
    else if (!run(&line, &error))
        return report(error);
    return EXIT_SUCCESS;
}
