#include "launch.h"

#include "common/failure.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* An installation may have put the same prefix and suffix on all the programs' names. */
static char *name_like_own(const char *plain_name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *own_name = g_path_get_basename(program ? program : "");
    g_autoptr(GString) name = g_string_new(own_name);

    return g_strdup(g_string_replace(name, "gamectl", plain_name, 1) > 0 ? name->str : plain_name);
}

/* A companion of gamectl in `dir`, or NULL. */
static char *find_in(const char *dir, const char *plain_name)
{
    g_autofree char *renamed = name_like_own(plain_name);
    const char *const names[] = {renamed, plain_name};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(dir, names[i], NULL);

        if (access(path, X_OK) == 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

char *launch_find_gamed(void)
{
    g_autofree char *dir = places_program_dir();
    char *sibling = find_in(dir, "gamed");

    return sibling ? sibling : name_like_own("gamed");
}

char *launch_find_helper(const char *name, GError **error)
{
    g_autofree char *dir = places_own_dir("ctl", PKGLIBEXECDIR);
    char *program = find_in(dir, name);

    if (!program)
        failure_set(error, FAILURE_FILE, "%s is missing from %s", name, dir);
    return program;
}

gboolean launch_play(char *const *words, GError **error)
{
    g_autofree char *program = launch_find_helper("gamectl-play", error);
    g_autofree char *gamed = launch_find_gamed();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (!program)
        return FALSE;
    g_strv_builder_add_many(builder, program, gamed, NULL);
    g_strv_builder_addv(builder, (const char **)words);

    g_auto(GStrv) argv = g_strv_builder_end(builder);
    execv(program, argv);
    return fail(error, FAILURE_FILE, "cannot run %s: %s", program, g_strerror(errno));
}

static const char *without_name(const char *complaint)
{
    static const char prefix[] = "gamed: ";

    return g_str_has_prefix(complaint, prefix) ? complaint + strlen(prefix) : complaint;
}

/* gamed keeps its standard error until it is ready, so the end of it is the signal. */
static gboolean read_to_end(int fd, double seconds, LineBuffer *said)
{
    const gint64 deadline = deadline_after(seconds);
    struct pollfd readable = {.fd = fd, .events = POLLIN};

    while (!said->ended && poll(&readable, 1, milliseconds_until(deadline)) != 0)
        line_buffer_fill(said, fd);
    close(fd);
    return said->ended;
}

gboolean launch_start(const char *program, const Places *places, double seconds, GError **error)
{
    g_autofree char *gamed = program ? g_strdup(program) : launch_find_gamed();
    const char *const argv[] = {
        gamed,      "--background", "--on-demand", "--state-dir", places->state_dir,
        "--socket", places->socket, NULL};
    /* A service that calls gamectl must not be told that it is ready, or stopping. */
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "NOTIFY_SOCKET");
    g_auto(LineBuffer) said = {0};
    int errors = -1;

    if (!g_spawn_async_with_pipes(NULL, (char **)argv, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL,
                                  NULL, NULL, NULL, &errors, error)) {
        failure_recast(error, FAILURE_NO_DAEMON, "cannot start the daemon: ");
        return FALSE;
    }
    if (!read_to_end(errors, seconds, &said))
        return fail(error, FAILURE_NO_DAEMON, "the daemon was not ready in %g seconds", seconds);
    if (!said.bytes)
        return TRUE;
    return fail(error, FAILURE_NO_DAEMON, "cannot start the daemon: %s",
                without_name(g_strchomp(said.bytes->str)));
}
