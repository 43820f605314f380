/* A log only grows until it starts over, and holds every page that a checkpoint writes. So the file
 * and then the log make a true copy, unless the log started over meanwhile. A daemon puts off its
 * checkpoints for the lock taken here, and so that seldom happens twice. */
#include "snapshot.h"

#include "draft.h"
#include "verdict.h"

#include "common/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

enum {
    MOST_ATTEMPTS = 20,
};

/* What must not change while the copy is taken. */
typedef struct {
    guint8 log_header[WAL_HEADER_SIZE];
    gint64 seconds;
    gint64 nanoseconds;
    gint64 is_in_place;
} Moment;

static Fd open_store(const char *path)
{
    const Fd adopted = draft_open_adopted(path);

    return adopted >= 0 ? adopted : disk_open(path, O_RDONLY);
}

static Moment moment_now(const char *path, Fd store)
{
    g_autofree char *log_path = wal_path(path);
    g_auto(Fd) log = disk_open(log_path, O_RDONLY);
    g_auto(Fd) again = open_store(path);
    struct stat file = {0};
    struct stat named = {0};

    fstat(store, &file);
    fstat(again, &named);

    Moment moment = {{0}, file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ino == named.st_ino};
    disk_read(log, moment.log_header, sizeof moment.log_header, 0);
    return moment;
}

static gboolean copy_once(const char *path, Fd store, Fd copy, ProgressFunc progress, char **damage)
{
    g_clear_pointer(damage, g_free);
    if (!disk_copy(store, copy, progress))
        return FALSE;

    g_autoptr(Wal) wal = wal_read(path);
    if (!wal || !wal_belongs_to(wal, copy))
        return TRUE;
    if (verdict_of_file(copy, wal, damage) != VERDICT_DAMAGED)
        g_clear_pointer(damage, g_free);
    return wal_apply(wal, copy);
}

gboolean snapshot_take(const char *store_path, Fd copy, const char *copy_path,
                       ProgressFunc progress, char **damage, GError **error)
{
    g_autofree char *unwanted = NULL;

    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        g_auto(Fd) store = open_store(store_path);
        struct stat file;

        if (store < 0 || fstat(store, &file) != 0)
            return disk_fail(error, "read", store_path);
        if (!S_ISREG(file.st_mode))
            return fail(error, FAILURE_STORAGE, "%s is not a plain file", store_path);
        flock(store, LOCK_SH);

        const Moment before = moment_now(store_path, store);
        const gboolean copied =
            copy_once(store_path, store, copy, progress, damage ? damage : &unwanted);
        const int cause = errno;
        const Moment after = moment_now(store_path, store);
        if (!after.is_in_place || memcmp(&before, &after, sizeof before) != 0)
            continue;
        return copied || fail(error, FAILURE_STORAGE, "cannot copy %s to %s: %s", store_path,
                              copy_path, g_strerror(cause));
    }
    return fail(error, FAILURE_STORAGE,
                "%s changes faster than it can be copied; run `gamectl stop`, and try again",
                store_path);
}
