#include "places.h"

#include "conffile.h"
#include "failure.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static const char home_state[] = ".local/state";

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

/* Up to version 0.3.0 a comment became part of the folder's name, and the matches went there. */
static gboolean check_no_store_is_missed(GKeyFile *file, const char *state_dir, GError **error)
{
    g_autofree char *whole = conffile_path_with_comment(file, "state-dir");
    g_autofree char *store = whole ? g_build_filename(whole, "store.db", NULL) : NULL;

    if (!whole || places_same(whole, state_dir) || access(store, F_OK) != 0)
        return TRUE;
    return fail(error, FAILURE_USAGE,
                "state-dir means %s, since # begins a comment, but there is a store in '%s'; "
                "give that folder the shorter name",
                state_dir, whole);
}

static gboolean read_conffile(char **state_dir, char **socket, GError **error)
{
    g_autofree char *path = places_conffile();
    g_autoptr(GKeyFile) file = conffile_load(path, error);

    if (file && conffile_path_value(file, "state-dir", state_dir, error) &&
        conffile_path_value(file, "socket", socket, error) &&
        check_no_store_is_missed(file, *state_dir, error))
        return TRUE;
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

gboolean places_same(const char *path, const char *other)
{
    g_autofree char *tidy = g_canonicalize_filename(path, NULL);
    g_autofree char *other_tidy = g_canonicalize_filename(other, NULL);
    struct stat file;
    struct stat other_file;

    return g_str_equal(tidy, other_tidy) ||
           (stat(path, &file) == 0 && stat(other, &other_file) == 0 &&
            file.st_dev == other_file.st_dev && file.st_ino == other_file.st_ino);
}

void places_set_state_dir(Places *places, const char *state_dir)
{
    g_free(places->state_dir);
    places->state_dir = g_strdup(state_dir);
}

gboolean places_set_socket(Places *places, const char *socket, GError **error)
{
    const gsize room = sizeof places->address.sun_path;
    const gsize length = g_strlcpy(places->address.sun_path, socket, room);

    g_free(places->socket);
    places->socket = g_strdup(socket);
    if (length >= room)
        return fail(error, FAILURE_LIMIT,
                    "the socket path %s is %zu bytes long, over the limit of %zu; choose a shorter "
                    "one with --socket or GAMED_SOCKET, or a shorter state directory",
                    socket, length, room - 1);
    return TRUE;
}

gboolean places_init(Places *places, const char *state_dir, const char *socket, GError **error)
{
    g_autofree char *usual_dir = NULL;
    g_autofree char *usual_socket = NULL;

    *places = (Places){.address.sun_family = AF_UNIX};
    if (g_strcmp0(state_dir, "") == 0 || g_strcmp0(socket, "") == 0)
        return fail(error, FAILURE_USAGE,
                    "--state-dir and --socket need a path, not an empty word");

    g_autofree char *chosen = absolute_setting(socket, "GAMED_SOCKET");
    places->state_dir = absolute_setting(state_dir, "GAMED_STATE_DIR");
    places->state_dir_was_named = places->state_dir != NULL;
    places->socket_was_named = chosen != NULL;

    /* A bad gamed.conf does not stop a client that has named its state directory. */
    if (!read_conffile(&usual_dir, &usual_socket, places->state_dir ? NULL : error) &&
        !places->state_dir)
        return FALSE;

    /* A script that sets its own XDG_STATE_HOME may have inherited GAMED_SOCKET. */
    g_autofree char *xdg_dir = places_xdg_dir("XDG_STATE_HOME", home_state);
    g_autofree char *home_dir = g_build_filename(g_get_home_dir(), home_state, "gamed", NULL);
    places->state_dir_is_required =
        places->state_dir_was_named || (!socket && !usual_dir && !g_str_equal(xdg_dir, home_dir));
    if (!usual_dir)
        usual_dir = g_steal_pointer(&xdg_dir);
    if (!places->state_dir)
        places->state_dir = g_strdup(usual_dir);

    /* A script that names a directory of its own must not end up at the usual one's daemon. */
    if (!chosen && usual_socket && places_same(places->state_dir, usual_dir))
        chosen = g_steal_pointer(&usual_socket);
    if (!chosen)
        chosen = places_file(places, "socket");
    return places_set_socket(places, chosen, error);
}

void places_clear(Places *places)
{
    g_clear_pointer(&places->state_dir, g_free);
    g_clear_pointer(&places->socket, g_free);
    g_clear_pointer(&places->link, g_free);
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

/* The deepest directory on the path that exists. */
static char *existing_part(const char *path)
{
    char *part = g_strdup(path);

    while (access(part, F_OK) != 0 && strlen(part) > 1) {
        g_autofree char *child = part;

        part = g_path_get_dirname(child);
    }
    return part;
}

static gboolean check_is_roots(const char *dir, GError **error)
{
    struct stat file;

    if (stat(dir, &file) != 0 || file.st_uid == 0)
        return TRUE;
    return fail(error, FAILURE_FORBIDDEN,
                "%s belongs to another user (uid %u), whom root's files there would lock out; run "
                "this as that user, or with root's own HOME (sudo -H), or name a state directory "
                "with GAMED_STATE_DIR",
                dir, (unsigned)file.st_uid);
}

gboolean places_check_owner(const Places *places, GError **error)
{
    if (places->state_dir_was_named || geteuid() != 0)
        return TRUE;

    g_autofree char *home = g_build_filename(g_get_home_dir(), "/", NULL);
    g_autofree char *existing = existing_part(places->state_dir);
    return (!g_str_has_prefix(places->state_dir, home) ||
            check_is_roots(g_get_home_dir(), error)) &&
           check_is_roots(existing, error);
}

static gboolean check_writable(const char *dir, GError **error)
{
    return access(dir, W_OK | X_OK) == 0 ||
           fail(error, FAILURE_FILE, "cannot write to %s: %s", dir, g_strerror(errno));
}

gboolean places_make_state_dir(const Places *places, GError **error)
{
    if (!places_check_owner(places, error))
        return FALSE;
    if (places_make_dir(places->state_dir, error) && check_writable(places->state_dir, error))
        return TRUE;
    failure_append(error, "; name another state directory with GAMED_STATE_DIR");
    return FALSE;
}

/* g_get_user_state_dir() and its kin would accept a relative path. */
char *places_xdg_dir(const char *variable, const char *fallback)
{
    const char *base = g_getenv(variable);

    if (base && g_path_is_absolute(base))
        return g_build_filename(base, "gamed", NULL);
    return g_build_filename(g_get_home_dir(), fallback, "gamed", NULL);
}

char *places_conffile(void)
{
    g_autofree char *dir = places_xdg_dir("XDG_CONFIG_HOME", ".config");

    return g_build_filename(dir, "gamed.conf", NULL);
}

char *places_program_dir(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);

    return program ? g_path_get_dirname(program) : g_strdup(BINDIR);
}

char *places_own_dir(const char *built, const char *installed)
{
    g_autofree char *program_dir = places_program_dir();
    g_autofree char *in_tree = g_build_filename(program_dir, built, NULL);
    g_autofree char *prefix = g_path_get_dirname(BINDIR);

    if (g_file_test(in_tree, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&in_tree);
    if (g_str_has_prefix(installed, prefix)) {
        g_autofree char *real_prefix = g_path_get_dirname(program_dir);
        g_autofree char *moved = g_build_filename(real_prefix, installed + strlen(prefix), NULL);

        if (g_file_test(moved, G_FILE_TEST_IS_DIR))
            return g_steal_pointer(&moved);
    }
    return g_strdup(installed);
}
