#include "disk.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define COPY_SIZE MIB

void disk_close(Fd fd)
{
    const int cause = errno;

    if (fd >= 0)
        close(fd);
    errno = cause;
}

static gpointer close_on_thread(gpointer fd)
{
    close(GPOINTER_TO_INT(fd));
    return NULL;
}

void disk_close_later(Fd fd)
{
    struct stat file;
    GThread *thread = fstat(fd, &file) == 0 && file.st_nlink == 0 && file.st_size > (off_t)(4 * MIB)
                          ? g_thread_try_new("close", close_on_thread, GINT_TO_POINTER(fd), NULL)
                          : NULL;

    if (thread)
        g_thread_unref(thread);
    else
        disk_close(fd);
}

Fd disk_open(const char *path, int flags)
{
    return open(path, flags | O_CLOEXEC | O_NONBLOCK, 0600);
}

gboolean disk_read(Fd fd, void *bytes, gsize length, off_t offset)
{
    const gssize count = pread(fd, bytes, length, offset);

    if (count >= 0 && (gsize)count < length)
        errno = ENODATA;
    return count == (gssize)length;
}

/* After a short write, it is the next that gives the cause. */
gboolean disk_write(Fd fd, const void *bytes, gsize length, off_t offset)
{
    for (gsize done = 0; done < length;) {
        const gssize count =
            pwrite(fd, (const char *)bytes + done, length - done, offset + (off_t)done);

        if (count < 0)
            return FALSE;
        done += count;
    }
    return TRUE;
}

off_t disk_size(Fd fd)
{
    struct stat file;

    return fstat(fd, &file) == 0 ? file.st_size : 0;
}

char *disk_follow_link(const char *path)
{
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;

    return g_strdup(target ? target : path);
}

gboolean disk_is_at(Fd fd, const char *path)
{
    struct stat opened;
    struct stat named;

    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

gboolean disk_copy(Fd from, Fd to, ProgressFunc progress)
{
    g_autofree char *bytes = g_malloc(COPY_SIZE);
    const off_t size = disk_size(from);

    for (off_t done = 0;;) {
        const gssize count = pread(from, bytes, COPY_SIZE, done);

        if (count <= 0)
            return count == 0 && ftruncate(to, done) == 0;
        if (!disk_write(to, bytes, count, done))
            return FALSE;
        /* A long queue for the disk would hold up the daemon's own waits for it. */
        sync_file_range(to, 0, 0, SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE);
        done += count;
        if (progress)
            progress("copying", (double)done / (double)MAX(size, done));
    }
}

void disk_start_writing(Fd fd)
{
    sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE);
}

/* Some file systems cannot sync a directory, and the rename is done all the same. */
gboolean disk_rename(const char *from, const char *to)
{
    g_autofree char *path = g_path_get_dirname(to);
    g_auto(Fd) directory = disk_open(path, O_RDONLY | O_DIRECTORY);

    if (rename(from, to) != 0)
        return FALSE;
    fsync(directory);
    return TRUE;
}

guint64 disk_room(const char *path)
{
    g_autofree char *directory = g_path_get_dirname(path);
    struct statvfs disk;

    if (statvfs(directory, &disk) != 0 || disk.f_blocks == 0)
        return G_MAXUINT64;
    return (guint64)disk.f_bavail * disk.f_frsize;
}

gboolean disk_fail(GError **error, const char *verb, const char *path)
{
    return fail(error, FAILURE_STORAGE, "cannot %s %s: %s", verb, path, g_strerror(errno));
}
