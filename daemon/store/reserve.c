#include "reserve.h"

#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

enum {
    LEFT_FOR_THE_LOG = 64 * 1024,
};

static char *reserve_path(const char *store)
{
    g_autofree char *directory = g_path_get_dirname(store);

    return g_build_filename(directory, RESERVE_NAME, NULL);
}

gint64 reserve_held(const char *store)
{
    g_autofree char *path = reserve_path(store);
    const gint64 size = files_size(path);

    return MAX(size, 0);
}

gboolean reserve_set(const char *store, gint64 bytes)
{
    g_autofree char *path = reserve_path(store);
    g_auto(Fd) file = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0600);
    const gint64 held = reserve_held(store);
    const int cause = bytes > held ? posix_fallocate(file, 0, bytes) : 0;

    /* A failure may leave some of the room taken. */
    if (ftruncate(file, cause == 0 ? bytes : held) != 0)
        g_debug("cannot cut %s: %s", path, g_strerror(errno));
    return cause != ENOSPC && cause != EDQUOT;
}

void reserve_refill(const char *store)
{
    const gint64 held = reserve_held(store);
    struct statvfs disk;

    if (held == USUAL_RESERVE || statvfs(store, &disk) != 0)
        return;

    const gint64 unused = (gint64)(disk.f_bavail * disk.f_frsize);
    const gint64 spared = CLAMP(held + unused - USUAL_RESERVE / 4, 0, LEFT_FOR_THE_LOG);
    reserve_set(store, MIN(USUAL_RESERVE, held + MAX(unused - spared, 0)));
}
