#include "image.h"

#include "descriptor.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define LARGEST_PLUGIN (256 * MIB)

/* The table of sections comes last, so a file cut anywhere lacks its end. */
static gboolean check_whole(const char *contents, gsize length, GError **error)
{
    ElfW(Ehdr) header;

    if (length < sizeof header || memcmp(contents, ELFMAG, SELFMAG) != 0)
        return fail(error, FAILURE_PLUGIN_FAULT, "it is not a shared library");
    memcpy(&header, contents, sizeof header);
    if (header.e_shoff + (gsize)header.e_shnum * header.e_shentsize > length)
        return fail(error, FAILURE_PLUGIN_FAULT, "it is truncated, or for another kind of machine");
    return TRUE;
}

int image_new(GError **error)
{
    const int image = memfd_create("plugin", MFD_CLOEXEC);

    if (image < 0)
        failure_set(error, FAILURE_LIMIT, "cannot make a copy of it: %s", g_strerror(errno));
    return image;
}

gboolean image_fill(int image, const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    gsize length = 0;
    struct stat file;

    if (stat(path, &file) != 0)
        return fail(error, FAILURE_FILE, "%s", g_strerror(errno));
    if (!S_ISREG(file.st_mode) || (gsize)file.st_size > LARGEST_PLUGIN)
        return fail(error, FAILURE_FILE, "it is not an ordinary file of at most 256 MiB");
    if (!g_file_get_contents(path, &contents, &length, error)) {
        failure_recast(error, FAILURE_FILE, "%s", "");
        return FALSE;
    }
    if (!check_whole(contents, length, error))
        return FALSE;
    /* A limit on file size applies to memory files too; no games at all would be worse. */
    if (pwrite(image, contents, length, 0) != (gssize)length && ftruncate(image, 0) != 0)
        return fail(error, FAILURE_FILE, "cannot make a copy of it: %s", g_strerror(errno));
    return TRUE;
}

gboolean image_is_empty(int image)
{
    struct stat file;

    return fstat(image, &file) != 0 || file.st_size == 0;
}

/* The loader knows a library by its path, and would hand back old code for a descriptor's number
 * that is used again. So each path is spelled anew, with a count in it as slashes and dots. A
 * debugger opens it too, so it has the pid rather than `self`. */
static char *path_of(int image, const char *path)
{
    static guint count;

    if (image_is_empty(image))
        return g_strdup(path);

    g_autofree char *pid = g_file_read_link("/proc/self", NULL);
    GString *spelling = g_string_new(NULL);
    g_string_printf(spelling, "/proc/%s/fd/", pid ? pid : "self");
    for (guint bits = count++; bits > 0; bits >>= 1)
        g_string_append(spelling, bits & 1 ? "./" : "/");
    g_string_append_printf(spelling, "%d", image);
    return g_string_free(spelling, FALSE);
}

static GBytes *map_image(int image)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(image, FALSE, NULL);

    return file ? g_mapped_file_get_bytes(file) : NULL;
}

gboolean image_equal(int image, int other)
{
    g_autoptr(GBytes) bytes = map_image(image);
    g_autoptr(GBytes) other_bytes = map_image(other);

    return bytes && other_bytes && !image_is_empty(image) && g_bytes_equal(bytes, other_bytes);
}

const GamedGame *image_load(int image, const char *path, GError **error)
{
    g_autofree char *source = path_of(image, path);
    const GamedGame *game = descriptor_open(source, error);

    if (!game && error && strstr((*error)->message, "cannot open shared object file: No such"))
        failure_append(error, "; a plugin is loaded from a copy, so $ORIGIN finds nothing");
    return game;
}
