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
    char *name; /* the path, or a link to it */
    char *path;
    char *log_path;
    char *aside_path;
    Fd fd;
    ino_t log; /* 0 until SQLite has it open */
    Fd events;
    int watch; /* on the file itself */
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

static ino_t inode_at(const char *path)
{
    struct stat file;

    return stat(path, &file) == 0 ? file.st_ino : 0;
}

StoreFile *storefile_new(const char *name, const char *path)
{
    StoreFile *file = g_new(StoreFile, 1);

    *file = (StoreFile){
        .name = g_strdup(name),
        .path = g_strdup(path),
        .log_path = wal_path(path),
        .aside_path = wal_aside_path(path),
        .fd = -1,
        .events = inotify_init1(IN_CLOEXEC | IN_NONBLOCK),
    };
    return file;
}

void storefile_free(StoreFile *file)
{
    disk_close(file->fd);
    disk_close(file->events);
    g_free(file->name);
    g_free(file->path);
    g_free(file->log_path);
    g_free(file->aside_path);
    g_free(file->why);
    g_free(file);
}

/* Every directory and link on the way, and the file. One that may not be read cannot be watched,
 * and is not the user's to move. */
static gboolean watch_way_to(const StoreFile *file, const char *path)
{
    const guint32 wanted = IN_MOVE_SELF | IN_DELETE_SELF | IN_DONT_FOLLOW | IN_MASK_ADD;
    g_autofree char *way = g_strdup(path);

    for (char *end = way + strlen(way); end && end > way; end = strrchr(way, '/')) {
        *end = '\0';
        if (inotify_add_watch(file->events, way, wanted) < 0 && errno != EACCES)
            return FALSE;
    }
    return TRUE;
}

/* A file that is open is not gone when it is deleted; only its count of links changes. */
static void watch(StoreFile *file)
{
    g_autofree char *real = realpath(file->path, NULL);

    file->watch =
        inotify_add_watch(file->events, file->path, IN_ATTRIB | IN_MODIFY | IN_CLOSE_WRITE);
    file->is_watched =
        file->watch >= 0 && real && watch_way_to(file, real) && watch_way_to(file, file->name);
}

static gboolean set_log_aside(const StoreFile *file, GError **error)
{
    if (rename(file->log_path, file->aside_path) != 0)
        return disk_fail(error, "set aside", file->log_path);
    g_info("%s is not the log of this store, and is set aside as %s", file->log_path,
           file->aside_path);
    return TRUE;
}

/* For a file that was away while a daemon started. Only a stamp is proof enough. */
static void take_log_back(const StoreFile *file)
{
    g_autoptr(Wal) aside = NULL;
    Header header;

    if (header_read(&header, file->fd, 0) && header.stamp >= LOWEST_STAMP)
        aside = wal_read_file(file->aside_path);
    if (aside && wal_belongs_to(aside, file->fd) &&
        renameat2(AT_FDCWD, file->aside_path, AT_FDCWD, file->log_path, RENAME_EXCHANGE) != 0)
        rename(file->aside_path, file->log_path);
}

gboolean storefile_open(StoreFile *file, GError **error)
{
    disk_close_later(file->fd);
    file->fd = disk_open(file->path, O_RDWR);
    if (file->fd < 0)
        return disk_fail(error, "use the store", file->path);
    watch(file);
    file->log = 0;
    file->state = FILE_IN_PLACE;
    file->look = look_at(file->fd);

    g_autoptr(Wal) wal = wal_read(file->path);
    if (!wal || !wal_belongs_to(wal, file->fd)) {
        take_log_back(file);
        g_clear_pointer(&wal, wal_free);
        wal = wal_read(file->path);
    }
    file->had_log = wal && wal_belongs_to(wal, file->fd);
    g_clear_pointer(&file->why, g_free);
    file->verdict = verdict_of_file(file->fd, file->had_log ? wal : NULL, &file->why);
    return !wal || file->had_log || file->verdict != VERDICT_SOUND || set_log_aside(file, error);
}

void storefile_watch_log(StoreFile *file)
{
    file->log = inode_at(file->log_path);
    file->is_watched &=
        inotify_add_watch(file->events, file->log_path, IN_ATTRIB | IN_MOVE_SELF) >= 0;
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
static gboolean has_events(const StoreFile *file)
{
    int length = 0;

    return !file->is_watched || ioctl(file->events, FIONREAD, &length) != 0 || length > 0;
}

/* Returns whether one of them is of somebody who had the file open to write. */
static gboolean take_events(const StoreFile *file)
{
    struct inotify_event event;
    char events[4096];
    gboolean had_writer = FALSE;
    gssize length = 0;

    while ((length = read(file->events, events, sizeof events)) > 0) {
        for (gsize at = 0; at < (gsize)length; at += sizeof event + event.len) {
            memcpy(&event, events + at, sizeof event);
            had_writer |= event.wd == file->watch && event.mask & IN_CLOSE_WRITE;
        }
    }
    return had_writer;
}

static void check_state(StoreFile *file)
{
    if (file->state != FILE_IN_PLACE)
        return;

    const Look look = look_at(file->fd);
    if (memcmp(&look, &file->look, sizeof look) != 0)
        file->state = FILE_OVERWRITTEN;
    else if (!disk_is_at(file->fd, file->name) ||
             (file->log != 0 && inode_at(file->log_path) != file->log))
        file->state = FILE_MOVED;
}

FileState storefile_state(StoreFile *file)
{
    if (has_events(file)) {
        take_events(file);
        check_state(file);
    }
    return file->state;
}

gboolean storefile_is_deleted(const StoreFile *file)
{
    struct stat opened;

    return fstat(file->fd, &opened) == 0 && opened.st_nlink == 0 && inode_at(file->path) == 0;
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

/* A file that a power cut leaves half changed needs its log, and so the stamp. SQLite would wait
 * for the log itself, but the file could be overwritten between our look and its writing. */
gboolean storefile_begin_change(StoreFile *file)
{
    g_auto(Fd) log = disk_open(file->log_path, O_RDONLY);

    if (file->has_unsynced_stamp && fdatasync(file->fd) != 0)
        return FALSE;
    file->has_unsynced_stamp = FALSE;
    if (log >= 0 && fdatasync(log) != 0)
        return FALSE;
    /* SQLite would fill the file with the zeros of a log that somebody has emptied. */
    if (file->log != 0 && inode_at(file->log_path) == file->log && log >= 0 && !wal_has_header(log))
        file->state = FILE_OVERWRITTEN;
    return storefile_state(file) != FILE_OVERWRITTEN;
}

/* A look cannot tell SQLite's writing from that of a `cp` at the same time, and a writer may only
 * have opened the file, as `sqlite3` does. But SQLite seldom changes the stamp. */
void storefile_end_change(StoreFile *file)
{
    const guint32 stamp = read_be32(file->look.header + HEADER_AT_STAMP);

    file->look = look_at(file->fd);
    if (take_events(file) && read_be32(file->look.header + HEADER_AT_STAMP) != stamp)
        file->state = FILE_OVERWRITTEN;
    check_state(file);
}
