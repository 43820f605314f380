/* gamed's life from start to stop. */
#include "background.h"
#include "commandline.h"
#include "log.h"

#include "check/check.h"
#include "common/failure.h"
#include "common/lock.h"
#include "common/stdfds.h"
#include "engine/workermain.h"
#include "rpc/listener.h"
#include "rpc/server.h"
#include "store/maintenance.h"

#include <errno.h>
#include <glib-unix.h>
#include <malloc.h>
#include <signal.h>
#include <stddef.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

enum {
    MMAP_THRESHOLD = 256 * 1024,
};

/* Undoes whatever was inherited: the umask, signals, closed standard descriptors, a low limit. */
static void prepare_process(void)
{
    struct rlimit descriptors;
    sigset_t none;

    stdfds_fill();
    umask(077);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGALRM, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (getrlimit(RLIMIT_NOFILE, &descriptors) == 0) {
        descriptors.rlim_cur = descriptors.rlim_max;
        setrlimit(RLIMIT_NOFILE, &descriptors);
    }
#ifdef __GLIBC__
    /* With a fixed threshold, large maps and buffers go back to the system when they are freed. */
    mallopt(M_MMAP_THRESHOLD, MMAP_THRESHOLD);
#endif
}

/* Sends a line such as READY=1 to NOTIFY_SOCKET, if there is one. */
static void notify_manager(const char *state)
{
    const char *path = g_getenv("NOTIFY_SOCKET");
    struct sockaddr_un address = {.sun_family = AF_UNIX};

    if (!path ||
        g_strlcpy(address.sun_path, path, sizeof address.sun_path) >= sizeof address.sun_path)
        return;
    if (path[0] == '@')
        address.sun_path[0] = '\0';

    const socklen_t size = offsetof(struct sockaddr_un, sun_path) + strlen(path);
    const int fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (sendto(fd, state, strlen(state), 0, (const struct sockaddr *)&address, size) < 0)
        g_warning("cannot tell NOTIFY_SOCKET %s: %s", state, g_strerror(errno));
    close(fd);
}

static gboolean on_stop_signal(gpointer data)
{
    Service *service = data;

    service->is_stopping = TRUE;
    g_main_loop_quit(service->main_loop);
    return G_SOURCE_CONTINUE;
}

static gboolean on_reload_signal(gpointer data)
{
    catalog_rescan(((Service *)data)->catalog);
    return G_SOURCE_CONTINUE;
}

static gboolean run_service(const CommandLine *line, Service *service, GError **error)
{
    g_unix_signal_add(SIGTERM, on_stop_signal, service);
    g_unix_signal_add(SIGINT, on_stop_signal, service);
    g_unix_signal_add(SIGHUP, on_reload_signal, service);
    catalog_rescan(service->catalog);
    while (!service->is_stopping && catalog_is_starting(service->catalog))
        g_main_context_iteration(NULL, TRUE);
    if (service->is_stopping)
        return TRUE;

    g_autoptr(Server) server = server_new(service, error);
    if (!server ||
        !storefile_start(service->file, service->settings->sync, service->main_loop, error))
        return FALSE;
    /* Every path is absolute by now, and a daemon should not keep a file system busy. */
    if (chdir("/") != 0)
        g_warning("cannot leave the working directory");
    g_info("version %s is listening on %s", PACKAGE_VERSION, service->places->socket);
    notify_manager("READY=1");
    if (line->background)
        log_take_over_stderr();
    background_tell_ready();

    g_main_loop_run(service->main_loop);
    notify_manager("STOPPING=1");
    g_info("stopping");
    return TRUE;
}

/* A daemon with a service manager's socket gets all new clients, so it takes over from any
 * other. */
static gboolean claim_places(const CommandLine *line, Places *places, GError **error)
{
    if (!places_init(places, line->state_dir, line->socket, error) ||
        !listener_inherit(places, error) || !places_make_state_dir(places, error))
        return FALSE;

    const gboolean takes_over = line->take_over || places->link;
    return lock_take(places, takes_over ? LOCK_EVICT : LOCK_IF_FREE, error);
}

static gboolean serve(const CommandLine *line, const Settings *settings, GError **error)
{
    g_auto(Places) places = {0};

    if (!claim_places(line, &places, error)) {
        /* If another daemon has the lock, the gamectl that started this one can use that
         * instead. */
        if (line->on_demand && (*error)->code == FAILURE_OTHER)
            g_clear_error(error);
        return *error == NULL;
    }

    g_autofree char *log_path = places_file(&places, "gamed.log");
    g_autofree char *store_path = places_file(&places, "store.db");
    if (line->background)
        log_open_file(log_path);

    g_autoptr(StoreFile) file = storefile_open(store_path, error);
    if (!file)
        return FALSE;

    g_autoptr(Service) service = service_new(&places, settings, storefile_database(file));
    service->file = file;
    return run_service(line, service, error);
}

static gboolean print_games(const Settings *settings)
{
    g_autoptr(Catalog) catalog = catalog_new(settings, NULL);

    catalog_rescan(catalog);
    while (catalog_is_starting(catalog))
        g_main_context_iteration(NULL, TRUE);
    for (guint i = 0; i < catalog_games(catalog)->len; i++)
        stdfds_printf(STDOUT_FILENO, "%s\n",
                      ((const Game *)catalog_games(catalog)->pdata[i])->name);
    return TRUE;
}

static int report(const GError *error)
{
    g_autofree char *message = failure_message(error);

    stdfds_printf(STDERR_FILENO, "gamed: %s\n", message);
    listener_refuse_waiting(error);
    return failure_exit_status(error);
}

static gboolean run(const CommandLine *line, GError **error)
{
    g_auto(Settings) settings = {0};
    /* A service manager that hands over a socket follows the process that it started. */
    const gboolean forks =
        line->background && !line->check && !line->games && !listener_was_passed_sockets();

    settings_init(&settings);
    if (line->check)
        settings.plugin_timeout = CHECK_TIMEOUT_SECONDS;
    if (!settings_read(&settings, &line->settings, error) ||
        (forks && !background_enter(line->on_demand, error)) || !loop_init(error))
        return FALSE;
    if (line->check)
        return check_plugin(line->check, line->map, (const char *const *)line->assignments,
                            &settings, error);
    if (line->games)
        return print_games(&settings);
    log_init();
    return serve(line, &settings, error);
}

int main(int argc, char **argv)
{
    g_auto(CommandLine) line = {0};
    g_autoptr(GError) error = NULL;

    prepare_process();
    if (argc > 1 && g_str_equal(argv[1], WORKER_OPTION))
        return worker_main(argv + 2);
    if (!command_line_parse(&line, argc, argv, &error))
        return report(error);
    if (line.help)
        return EXIT_SUCCESS;
    if (line.maintenance)
        return maintenance_run(line.maintenance, line.maintenance_file, line.state_dir);
    if (line.version)
        stdfds_printf(STDOUT_FILENO, "gamed " PACKAGE_VERSION "\n");
    else if (!run(&line, &error))
        return report(error);
    return EXIT_SUCCESS;
}
