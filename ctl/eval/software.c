#include "software.h"

#include "paths.h"

#include "common/failure.h"
#include "common/places.h"

#include <stdlib.h>
#include <sys/stat.h>

static gboolean is_granted(const GPtrArray *readable, const char *path)
{
    for (guint i = 0; i < readable->len; i++)
        if (path_holds(readable->pdata[i], path))
            return TRUE;
    return FALSE;
}

static void grant(GPtrArray *readable, const char *path)
{
    g_autofree char *real = realpath(path, NULL);

    if (real && !is_granted(readable, real))
        g_ptr_array_add(readable, g_steal_pointer(&real));
}

static void grant_unless_personal(GPtrArray *readable, const char *folder)
{
    g_autofree char *home = path_resolve(g_get_home_dir());
    g_autofree char *here = path_resolve(".");

    if (!path_holds(folder, home) && !path_holds(folder, here))
        grant(readable, folder);
}

/* Software keeps its files in these parts of a prefix. The rest may be the user's own. */
static void grant_prefix(GPtrArray *readable, const char *prefix)
{
    static const char *const parts[] = {"bin",   "sbin",    "lib",  "lib32", "lib64",     "libexec",
                                        "share", "include", "conf", "ssl",   "pyvenv.cfg"};

    if (g_str_has_suffix(prefix, "/.local") || (*prefix && places_same(prefix, g_get_home_dir())))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *path = g_strconcat(prefix, "/", parts[i], NULL);

        grant(readable, path);
    }
}

/* The shims of a version manager, such as pyenv, run programs from all over its folder. */
static void grant_programs(GPtrArray *readable, const char *folder)
{
    g_autofree char *prefix = g_path_get_dirname(folder);

    if (g_str_has_suffix(folder, "/shims"))
        grant_unless_personal(readable, prefix);
    if (g_str_has_suffix(folder, "/bin"))
        grant_prefix(readable, prefix);
    grant_unless_personal(readable, folder);
}

/* A program on PATH is often a link to where it was installed. */
static void grant_links(GPtrArray *readable, const char *folder)
{
    g_autoptr(GPtrArray) paths = folder_list(folder, NULL);

    for (guint i = 0; paths && i < paths->len; i++) {
        g_autofree char *target = g_file_test(paths->pdata[i], G_FILE_TEST_IS_SYMLINK)
                                      ? realpath(paths->pdata[i], NULL)
                                      : NULL;

        if (!target || is_granted(readable, target) || !g_file_test(target, G_FILE_TEST_IS_REGULAR))
            continue;

        g_autofree char *parent = g_path_get_dirname(target);
        if (g_str_has_suffix(parent, "/bin"))
            grant_programs(readable, parent);
        grant(readable, target);
    }
}

/* Adds what every user may read, and returns whether that is all of it. Root's hand-ins could
 * otherwise read /etc/shadow. */
static gboolean grant_public(GPtrArray *readable, const char *path)
{
    const guint before = readable->len;
    struct stat file;

    if (lstat(path, &file) != 0 || !(file.st_mode & S_IROTH))
        return FALSE;
    if (S_ISLNK(file.st_mode))
        return TRUE;

    g_autoptr(GPtrArray) paths = S_ISDIR(file.st_mode) ? folder_list(path, NULL) : NULL;
    gboolean is_all = paths || S_ISREG(file.st_mode);
    for (guint i = 0; paths && i < paths->len; i++)
        is_all &= grant_public(readable, paths->pdata[i]);
    if (is_all) {
        g_ptr_array_set_size(readable, (gint)before);
        g_ptr_array_add(readable, g_strdup(path));
    }
    return is_all;
}

/* Only Python knows which version a shim picks in the user's directory and environment, and where a
 * virtual environment came from. That version goes before the shim on the room's PATH. */
static gboolean grant_python(GPtrArray *readable, GPtrArray *search_path, GError **error)
{
    const char *argv[] = {"python3", "-Ic",
                          "import sys; print(sys.executable, sys.base_prefix, sep='\\n')", NULL};
    g_autofree char *found = g_find_program_in_path(argv[0]);
    g_autofree char *said = NULL;

    if (!found)
        return TRUE;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                      NULL, NULL, &said, NULL, NULL, error)) {
        failure_recast(error, FAILURE_OTHER, "cannot ask python3 where it is: ");
        return FALSE;
    }

    g_auto(GStrv) lines = g_strsplit(said, "\n", -1);
    if (g_strv_length(lines) < 2)
        return TRUE;

    g_autofree char *shims = g_path_get_dirname(found);
    g_autofree char *bin = g_path_get_dirname(lines[0]);
    guint place = 0;
    grant_prefix(readable, lines[1]);
    if (!g_ptr_array_find_with_equal_func(search_path, bin, g_str_equal, NULL) &&
        g_ptr_array_find_with_equal_func(search_path, shims, g_str_equal, &place))
        g_ptr_array_insert(search_path, (gint)place, g_steal_pointer(&bin));
    return TRUE;
}

char *software_find(GPtrArray *readable, GError **error)
{
    static const char *const prefixes[] = {"/usr", "/usr/local", ""};
    static const char *const others[] = {"/dev/zero",
                                         "/dev/random",
                                         "/dev/urandom",
                                         "/proc/cpuinfo",
                                         "/proc/meminfo",
                                         "/proc/stat",
                                         "/sys/devices/system/cpu",
                                         "/nix/store"};
    g_auto(GStrv) folders =
        g_strsplit(g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin:/bin", ":", -1);
    g_autoptr(GPtrArray) search_path = g_ptr_array_new_with_free_func(g_free);

    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        grant_prefix(readable, prefixes[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(others); i++)
        grant(readable, others[i]);
    for (char **folder = folders; *folder; folder++)
        if (g_path_is_absolute(*folder))
            g_ptr_array_add(search_path, g_canonicalize_filename(*folder, NULL));
    if (!grant_python(readable, search_path, error))
        return NULL;

    GString *kept = g_string_new(NULL);
    for (guint i = 0; i < search_path->len; i++) {
        const char *folder = search_path->pdata[i];
        g_autofree char *real = path_resolve(folder);

        grant_programs(readable, real);
        if (is_granted(readable, real)) {
            grant_links(readable, real);
            g_string_append_printf(kept, "%s%s", kept->len > 0 ? ":" : "", folder);
        }
    }
    grant_public(readable, "/etc");
    return g_string_free(kept, FALSE);
}
