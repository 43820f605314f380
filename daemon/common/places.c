#include "places.h"

#include "failure.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>

static char *absolute_setting(const char *option, const char *variable)
{
    const char *value = option ? option : g_getenv(variable);

    if (!value || *value == '\0')
        return NULL;
    if (g_path_is_absolute(value))
        return g_strdup(value);

    g_autofree char *current = g_get_current_dir();
    return g_build_filename(current, value, NULL);
}

gboolean places_init(Places *places, const char *state_dir, const char *socket, GError **error)
{
    *places = (Places){.address.sun_family = AF_UNIX};
    if (g_strcmp0(state_dir, "") == 0 || g_strcmp0(socket, "") == 0)
        return fail(error, FAILURE_USAGE,
                    "--state-dir and --socket need a path, not an empty word");

    places->state_dir = absolute_setting(state_dir, "GAMED_STATE_DIR");
    if (!places->state_dir)
        places->state_dir = places_xdg_dir("XDG_STATE_HOME", ".local/state");
    places->socket = absolute_setting(socket, "GAMED_SOCKET");
    places->socket_was_named = places->socket != NULL;
    if (!places->socket)
        places->socket = places_file(places, "socket");

    const gsize room = sizeof places->address.sun_path;
    const gsize length = g_strlcpy(places->address.sun_path, places->socket, room);
    if (length >= room)
        return fail(error, FAILURE_LIMIT,
                    "the socket path %s is %zu bytes long, over the limit of %zu; choose a shorter "
                    "one with --socket or GAMED_SOCKET, or a shorter state directory",
                    places->socket, length, room - 1);
    return TRUE;
}

void places_clear(Places *places)
{
    g_clear_pointer(&places->state_dir, g_free);
    g_clear_pointer(&places->socket, g_free);
}

char *places_file(const Places *places, const char *name)
{
    return g_build_filename(places->state_dir, name, NULL);
}

gboolean places_make_dir(const char *path, GError **error)
{
    const mode_t mask = umask(077);
    const int result = g_mkdir_with_parents(path, 0700);

    umask(mask);
    if (result != 0)
        return fail(error, FAILURE_FILE, "cannot make the directory %s: %s", path,
                    g_strerror(errno));
    return TRUE;
}

/* g_get_user_state_dir() and its kin would accept a relative path. */
char *places_xdg_dir(const char *variable, const char *fallback)
{
    const char *base = g_getenv(variable);

    if (base && g_path_is_absolute(base))
        return g_build_filename(base, "gamed", NULL);
    return g_build_filename(g_get_home_dir(), fallback, "gamed", NULL);
}

char *places_program_dir(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);

    return program ? g_path_get_dirname(program) : g_strdup(BINDIR);
}
