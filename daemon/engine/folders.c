#include "folders.h"

#include "common/places.h"

#include <string.h>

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

static void add_dir(GPtrArray *dirs, const char *dir)
{
    g_autofree char *absolute = g_canonicalize_filename(dir, NULL);

    if (*dir && !g_ptr_array_find_with_equal_func(dirs, absolute, g_str_equal, NULL))
        g_ptr_array_add(dirs, g_steal_pointer(&absolute));
}

GPtrArray *folders_list(const char *const *extra_dirs)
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

static int compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

gboolean folders_read(const char *path, GPtrArray *files, GError **error)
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
    g_ptr_array_sort(files, compare_strings);
    return TRUE;
}

gboolean folders_is_bundled(const char *file)
{
    g_auto(GStrv) bundled = g_strsplit(BUNDLED_PLUGINS, " ", -1);
    g_autofree char *installed = installed_dir();
    g_autofree char *home = g_canonicalize_filename(installed, NULL);
    g_autofree char *dir = g_path_get_dirname(file);
    g_autofree char *name = g_path_get_basename(file);

    return g_str_equal(dir, home) && g_strv_contains((const char *const *)bundled, name);
}
