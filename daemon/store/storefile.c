#include "storefile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough to tell that the file was written to. The time alone is too coarse. */
typedef struct {
    gint64 size;
    gint64 seconds;
    gint64 nanoseconds;
    guint8 header[HEADER_SIZE + 4]; /* leaves no padding to compare */
} Look;

struct StoreFile {
    char *path;
    char *log_path;
    Fd fd;
    Fd events;
    gboolean is_watched;
    Look look;
    FileState state;
    Verdict verdict;
    char *why;
    gboolean had_log;
    gboolean has_unsynced_stamp;
};

static Look look_at(Fd fd)
{
    struct stat file = {0};

    fstat(fd, &file);

    Look look = {file.st_size, file.st_mtim.tv_sec, file.st_mtim.tv_nsec, {0}};
    disk_read(fd, look.header, sizeof look.header, 0);
    return look;
}

StoreFile *storefile_new(const char *path)
{
    StoreFile *file = g_new(StoreFile, 1);

    *file = (StoreFile){
        .path = g_strdup(path),
        .log_path = wal_path(path),
        .fd = -1,
        .events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
    };
    return file;
}

void storefile_free(StoreFile *file)
{
    disk_close(file->fd);
    disk_close(file->events);
    g_free(file->path);
    g_free(file->log_path);
    g_free(file->why);
    g_free(file);
}

/* A file that is open is not gone when it is deleted; only its count of links changes. */
static gboolean watch(const StoreFile *file)
{
    g_autofree char *directory = g_path_get_dirname(file->path);

    return inotify_add_watch(file->events, file->path, IN_ATTRIB | IN_MODIFY | IN_MOVE_SELF) >= 0 &&
           inotify_add_watch(file->events, directory, IN_MOVE_SELF) >= 0;
}

static gboolean set_log_aside(const StoreFile *file, GError **error)
{
    g_autofree char *aside = g_strconcat(file->log_path, ".stale", NULL);

    if (rename(file->log_path, aside) != 0)
        return disk_fail(error, "set aside", file->log_path);
    g_info("%s is not the log of this store, and is set aside as %s", file->log_path, aside);
    return TRUE;
}

gboolean storefile_open(StoreFile *file, GError **error)
{
    disk_close_later(file->fd);
    file->fd = disk_open(file->path, O_RDWR);
    if (file->fd < 0)
        return disk_fail(error, "use the store", file->path);
    file->is_watched = watch(file);
    file->state = FILE_IN_PLACE;
    file->look = look_at(file->fd);

    g_autoptr(Wal) wal = wal_read(file->path);
    file->had_log = wal && wal_belongs_to(wal, file->fd);
    g_clear_pointer(&file->why, g_free);
    file->verdict = verdict_of_file(file->fd, file->had_log ? wal : NULL, &file->why);
    return !wal || file->had_log || file->verdict != VERDICT_SOUND || set_log_aside(file, error);
}

Verdict storefile_verdict(const StoreFile *file, char **why)
{
    *why = g_strdup(file->why);
    return file->verdict;
}

gboolean storefile_had_log(const StoreFile *file)
{
    return file->had_log;
}

off_t storefile_size(const StoreFile *file)
{
    return file->look.size;
}

/* Asking for the length of the queue costs a fraction of a look at the file. */
static gboolean take_events(const StoreFile *file)
{
    char events[4096];
    int length = 0;

    if (ioctl(file->events, FIONREAD, &length) != 0)
        return TRUE;
    while (length > 0 && read(file->events, events, sizeof events) > 0)
        continue;
    return length > 0 || !file->is_watched;
}

FileState storefile_state(StoreFile *file)
{
    if (take_events(file) && file->state == FILE_IN_PLACE) {
        const Look look = look_at(file->fd);

        if (memcmp(&look, &file->look, sizeof look) != 0)
            file->state = FILE_OVERWRITTEN;
        else if (!disk_is_at(file->fd, file->path))
            file->state = FILE_MOVED;
    }
    return file->state;
}

gboolean storefile_was_displaced(const StoreFile *file)
{
    return file->state != FILE_IN_PLACE;
}

Fd storefile_events(const StoreFile *file)
{
    return file->events;
}

gboolean storefile_stamp(StoreFile *file, guint32 stamp, gboolean sync)
{
    const gboolean written =
        header_write_stamp(file->fd, stamp) && (!sync || fdatasync(file->fd) == 0);
    const int cause = errno;

    file->has_unsynced_stamp = !sync;
    file->look = look_at(file->fd);
    errno = cause;
    return written;
}

void storefile_start_writing_log(const StoreFile *file)
{
    g_auto(Fd) log = disk_open(file->log_path, O_RDONLY);

    disk_start_writing(log);
}

/* snapshot.c holds a shared lock of this kind, which SQLite's own know nothing of. */
gboolean storefile_is_being_copied(const StoreFile *file)
{
    if (flock(file->fd, LOCK_EX | LOCK_NB) != 0)
        return errno == EWOULDBLOCK;
    flock(file->fd, LOCK_UN);
    return FALSE;
}

/* A file that a power cut leaves half changed needs its log, and so the stamp. */
gboolean storefile_begin_change(StoreFile *file)
{
    if (storefile_state(file) == FILE_OVERWRITTEN ||
        (file->has_unsynced_stamp && fdatasync(file->fd) != 0))
        return FALSE;
    file->has_unsynced_stamp = FALSE;
    return TRUE;
}

void storefile_end_change(StoreFile *file)
{
    file->look = look_at(file->fd);
}
