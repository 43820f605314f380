#include "paths.h"

#include "common/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    LONGEST_FIRST_LINE = 256,
};

char *path_resolve(const char *path)
{
    char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(path);

    if (real || g_str_equal(parent, path))
        return real ? real : g_strdup(path);

    g_autofree char *real_parent = path_resolve(parent);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *joined = g_build_filename(real_parent, name, NULL);
    return g_canonicalize_filename(joined, NULL);
}

gboolean path_holds(const char *folder, const char *path)
{
    const gsize length = g_str_equal(folder, "/") ? 0 : strlen(folder);

    return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

gboolean checksum_add_file(GChecksum *sum, const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);

    if (file)
        g_checksum_update(sum, (const guchar *)g_mapped_file_get_contents(file),
                          (gssize)g_mapped_file_get_length(file));
    return file != NULL;
}

GPtrArray *folder_list(const char *path, GError **error)
{
    g_autoptr(GDir) dir = g_dir_open(path, 0, error);

    if (!dir)
        return NULL;

    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = g_dir_read_name(dir); name; name = g_dir_read_name(dir))
        g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    g_ptr_array_sort(paths, text_compare_items);
    return paths;
}

char *file_read_start(const char *path)
{
    char start[LONGEST_FIRST_LINE];
    const int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const gssize length = fd >= 0 ? read(fd, start, sizeof start) : 0;

    if (fd >= 0)
        close(fd);
    return g_strndup(start, MAX(length, 0));
}
