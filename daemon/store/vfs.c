#include "vfs.h"

#include "wal.h"

#include <sqlite3.h>
#include <string.h>

/* Lies after the system's own part of an open log. */
typedef struct {
    sqlite3_io_methods methods;
    const sqlite3_io_methods *system;
    sqlite3_int64 end; /* of the last write */
    gboolean is_holding;
    char frame[FRAME_HEADER_SIZE + STORE_PAGE_SIZE];
} Log;

static sqlite3_vfs *system_vfs;

static Log *log_of(sqlite3_file *file)
{
    return (Log *)((char *)file + system_vfs->szOsFile);
}

/* A header that is appended has its page next. One that is only rewritten, which does not follow
 * on from the last write, may be the last of a commit and must not wait. */
static int write_log(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset)
{
    Log *log = log_of(file);
    const sqlite3_int64 last_end = log->end;
    const gboolean was_holding = log->is_holding;

    log->end = offset + length;
    log->is_holding = !was_holding && length == FRAME_HEADER_SIZE && offset == last_end;
    if (log->is_holding) {
        memcpy(log->frame, bytes, length);
        return SQLITE_OK;
    }
    if (!was_holding)
        return log->system->xWrite(file, bytes, length, offset);
    if (length == STORE_PAGE_SIZE && offset == last_end) {
        memcpy(log->frame + FRAME_HEADER_SIZE, bytes, length);
        return log->system->xWrite(file, log->frame, sizeof log->frame, offset - FRAME_HEADER_SIZE);
    }

    const int result =
        log->system->xWrite(file, log->frame, FRAME_HEADER_SIZE, last_end - FRAME_HEADER_SIZE);
    return result == SQLITE_OK ? log->system->xWrite(file, bytes, length, offset) : result;
}

static int open_file(G_GNUC_UNUSED sqlite3_vfs *vfs, const char *name, sqlite3_file *file,
                     int flags, int *actual_flags)
{
    const int result = system_vfs->xOpen(system_vfs, name, file, flags, actual_flags);

    if (result == SQLITE_OK && flags & SQLITE_OPEN_WAL) {
        Log *log = log_of(file);

        *log = (Log){.methods = *file->pMethods, .system = file->pMethods};
        log->methods.xWrite = write_log;
        file->pMethods = &log->methods;
    }
    return result;
}

const char *vfs_name(void)
{
    static sqlite3_vfs vfs;

    if (!system_vfs) {
        system_vfs = sqlite3_vfs_find(NULL);
        vfs = *system_vfs;
        vfs.zName = "gamed";
        vfs.szOsFile += sizeof(Log);
        vfs.xOpen = open_file;
        sqlite3_vfs_register(&vfs, FALSE);
    }
    return vfs.zName;
}
