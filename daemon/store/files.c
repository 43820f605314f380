#include "files.h"

#include "common/failure.h"
#include "common/places.h"
#include "common/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

void files_close(Fd fd)
{
    close(fd);
}

gboolean files_fail(GError **error, const char *verb, const char *path)
{
    return fail(error, FAILURE_STORAGE, "cannot %s %s: %s", verb, path, g_strerror(errno));
}

char *files_log_path(const char *store)
{
    return g_strconcat(store, "-wal", NULL);
}

char *files_follow_link(const char *path)
{
    g_autofree char *target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? realpath(path, NULL) : NULL;

    return g_strdup(target ? target : path);
}

char *files_find_store(const char *path, GError **error)
{
    g_autofree char *link = g_file_read_link(path, NULL);
    g_autofree char *store = files_follow_link(path);
    g_autofree char *log = files_log_path(store);
    g_autofree char *stray_log = files_log_path(path);

    if (link && access(path, F_OK) != 0)
        failure_set(error, FAILURE_STORAGE,
                    "%s is a link to %s, which cannot be reached (%s); bring that back, or remove "
                    "the link",
                    path, link, g_strerror(errno));
    else if (link && files_size(stray_log) > 0 && !places_same(stray_log, log))
        failure_set(error, FAILURE_STORAGE,
                    "%s is a link, but the log %s lies beside it; move the log to %s, or away if "
                    "you have played on since the link was made",
                    path, stray_log, log);
    else
        return g_steal_pointer(&store);
    return NULL;
}

gboolean files_has_bytes(const char *path, gint64 offset, const char *bytes)
{
    g_auto(Fd) file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const gssize length = (gssize)strlen(bytes);
    g_autofree char *found = g_malloc(length);

    return pread(file, found, length, offset) == length && memcmp(found, bytes, length) == 0;
}

gint64 files_size(const char *path)
{
    struct stat file;

    return stat(path, &file) == 0 ? file.st_size : -1;
}

gboolean files_is_missing(const char *path)
{
    struct stat file;

    return lstat(path, &file) != 0 && errno == ENOENT;
}

gboolean files_has_log(const char *store)
{
    g_autofree char *log = files_log_path(store);

    return files_size(log) != 0 && !files_is_missing(log);
}

gboolean files_check_log(const char *store, int how, GError **error)
{
    g_autofree char *log = files_log_path(store);

    if (!files_has_log(store))
        return TRUE;
    if (files_is_missing(store))
        return fail(error, FAILURE_STORAGE,
                    "%s is missing, but its log %s is there, with its latest changes; put the "
                    "file back, or move the log away to do without both",
                    store, log);
    if (access(log, how) != 0)
        return files_fail(error, "use the store's log", log);
    return g_file_test(log, G_FILE_TEST_IS_REGULAR) ||
           fail(error, FAILURE_STORAGE, "cannot use the store's log %s: it is not a plain file",
                log);
}

gboolean files_check_unused(const char *path, short type, GError **error)
{
    g_auto(Fd) file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);

    for (int waited = 0;; waited++) {
        struct flock lock = {.l_type = type};

        if (fcntl(file, F_GETLK, &lock) != 0 || lock.l_type == F_UNLCK)
            return TRUE;
        if (waited == LOCK_MILLISECONDS)
            return fail(error, FAILURE_STORAGE, "%s is locked by another process (pid %d)", path,
                        (int)lock.l_pid);
        g_usleep(G_TIME_SPAN_MILLISECOND);
    }
}

/* A file of such a name that does not begin as SQLite's do is the user's, and does no harm. */
static gboolean delete_journals(const char *database, GError **error)
{
    static const struct {
        const char *suffix;
        const char *magic;
    } kinds[] = {{"-wal", "\x37\x7f\x06"}, {"-journal", "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7"}};

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path = g_strconcat(database, kinds[i].suffix, NULL);

        if (files_has_bytes(path, 0, kinds[i].magic) && unlink(path) != 0)
            return files_fail(error, "delete", path);
    }
    return TRUE;
}

static gboolean delete_log(const char *store, GError **error)
{
    g_autofree char *log = files_log_path(store);

    return unlink(log) == 0 || errno == ENOENT || files_fail(error, "delete", log);
}

gboolean files_finish_writing(Fd *file, const char *path, GError **error)
{
    return (fsync(*file) == 0 && close(g_steal_fd(file)) == 0) || files_fail(error, "write", path);
}

gboolean files_make_empty(const char *path, GError **error)
{
    unlink(path);

    g_auto(Fd) file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return file < 0 ? files_fail(error, "write", path) : delete_log(path, error);
}

gboolean files_copy(const char *from, const char *to, ProgressFunc progress, GError **error)
{
    g_auto(Fd) source = open(from, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat file;

    if (source < 0 || fstat(source, &file) != 0)
        return files_fail(error, "read", from);
    if (!S_ISREG(file.st_mode))
        return fail(error, FAILURE_STORAGE, "%s is not a plain file", from);
    if (!files_check_unused(from, F_RDLCK, error) || !files_make_empty(to, error))
        return FALSE;

    g_auto(Fd) copy = open(to, O_WRONLY | O_CLOEXEC);
    gssize count = 0;
    for (off_t done = 0; copy >= 0 && (count = sendfile(copy, source, &done, MIB)) > 0;)
        if (progress)
            progress("copying", (double)done / (double)MAX(file.st_size, done));
    if (copy < 0 || count != 0)
        return fail(error, FAILURE_STORAGE, "cannot copy %s to %s: %s", from, to,
                    g_strerror(errno));
    return files_finish_writing(&copy, to, error);
}

gboolean files_copy_with_log(const char *from, const char *to, ProgressFunc progress,
                             GError **error)
{
    g_autofree char *log = files_log_path(from);
    g_autofree char *copied_log = files_log_path(to);

    return files_check_log(from, R_OK, error) && files_copy(from, to, progress, error) &&
           (!files_has_log(from) || files_copy(log, copied_log, NULL, error));
}

static gboolean sync_path(const char *path)
{
    g_auto(Fd) fd = open(path, O_RDONLY | O_CLOEXEC);

    return fd >= 0 && fsync(fd) == 0;
}

/* A folder that was just made is lost in a power cut until its parent is synced, and so on up to
 * the root of the file system. Some file systems cannot sync a folder, which is no failure. */
static void sync_folders(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GString) above = g_string_new(folder);
    struct stat last = {0};
    struct stat next;

    while (stat(above->str, &next) == 0 && next.st_ino != last.st_ino &&
           (last.st_ino == 0 || next.st_dev == last.st_dev)) {
        sync_path(above->str);
        g_string_append(above, "/..");
        last = next;
    }
}

gboolean files_replace(const char *from, const char *to, GError **error)
{
    if (!sync_path(from))
        return files_fail(error, "write", to);
    if (!delete_journals(to, error))
        return FALSE;
    if (rename(from, to) != 0)
        return files_fail(error, "write", to);
    sync_folders(to);
    return TRUE;
}

gboolean files_finish_replacing(const char *store, GError **error)
{
    g_autofree char *next = g_strconcat(store, NEXT_SUFFIX, NULL);
    g_autofree char *note = g_strconcat(store, DAMAGE_SUFFIX, NULL);

    if (files_is_missing(next))
        return TRUE;
    /* The log may go only once it is certain that the new file is there. */
    if (!sync_path(next))
        return files_fail(error, "use", next);
    unlink(note);
    return delete_log(store, error) && files_replace(next, store, error);
}

/* The reserve */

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

    /* A failed posix_fallocate() may have allocated part of the room, which is given back. */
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
