#include "plugin.h"

#include "descriptor.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PROBE_SECONDS = 2,
};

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

GBytes *plugin_read(const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    gsize length = 0;
    struct stat file;

    if (stat(path, &file) != 0) {
        failure_set(error, FAILURE_FILE, "%s", g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(file.st_mode) || (gsize)file.st_size > LARGEST_PLUGIN) {
        failure_set(error, FAILURE_FILE, "it is not an ordinary file of at most 256 MiB");
        return NULL;
    }
    if (!g_file_get_contents(path, &contents, &length, error) ||
        !check_whole(contents, length, error))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&contents), length);
}

int plugin_probe(const char *path)
{
    g_autoptr(GError) error = NULL;

    alarm(PROBE_SECONDS);
    if (descriptor_open(path, &error)) {
        fputs("ok", stdout);
        return EXIT_SUCCESS;
    }
    fputs(error->message, stdout);
    return EXIT_FAILURE;
}

static gboolean try_in_child(const char *path, GError **error)
{
    const char *const argv[] = {"/proc/self/exe", "--probe", path, NULL};
    g_autofree char *verdict = NULL;
    int status = 0;

    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &verdict,
                      NULL, &status, error))
        return FALSE;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return fail(error, FAILURE_PLUGIN_FAULT, "it hangs when it is loaded");
    if (WIFSIGNALED(status))
        return fail(error, FAILURE_PLUGIN_FAULT, "it crashes when it is loaded (%s)",
                    g_strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) != 0 || !g_str_has_suffix(verdict, "ok"))
        return fail(error, FAILURE_PLUGIN_FAULT, "%s",
                    *verdict ? verdict : "it ends the process when it is loaded");
    return TRUE;
}

/* In memory, so that it needs no room on the disk and leaves nothing behind. */
static int make_copy(GBytes *contents)
{
    gsize length = 0;
    const char *bytes = g_bytes_get_data(contents, &length);
    const int fd = memfd_create("plugin", MFD_CLOEXEC);

    if (fd >= 0 && write(fd, bytes, length) != (gssize)length) {
        close(fd);
        return -1;
    }
    return fd;
}

/* The copy's descriptor is never closed once loaded: the loader knows a library by its path, and
 * would hand back old code for a number used again. */
const GamedGame *plugin_load(const char *path, GBytes *contents, GError **error)
{
    const int fd = make_copy(contents);
    g_autofree char *copy = g_strdup_printf("/proc/%d/fd/%d", (int)getpid(), fd);
    const char *source = fd >= 0 ? copy : path;

    if (!try_in_child(source, error)) {
        if (fd >= 0)
            close(fd);
        return NULL;
    }
    /* A limit on file size applies to memory files too; no games at all would be worse. */
    if (fd < 0)
        g_warning("no room for a private copy of %s: restart gamed to change that file", path);
    return descriptor_open(source, error);
}
