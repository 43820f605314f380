/* The files that make up a store, as wholes: finding, copying and replacing them. */
#pragma once

#include <glib.h>

/* Beside the store: a file that is about to take its place, and a note that it is damaged. */
#define NEXT_SUFFIX "-next"
#define DAMAGE_SUFFIX "-damage"

enum {
    LOCK_MILLISECONDS = 200, /* for a daemon that was just killed to lose its lock on the store */

    /* Offsets in SQLite's header. The format is 2 if the file has had a log, and otherwise 1. */
    HEADER_AT_FORMAT = 18,
    HEADER_AT_APPLICATION = 68,
};

/* Told how far long work is, from 0 to 1; or less if that is not known. */
typedef void (*ProgressFunc)(const char *doing, double done);

/* A descriptor that is closed when it goes out of scope. Closing any of the store's file drops
 * SQLite's locks, so nothing here may be used on a store that this process has open. */
typedef int Fd;
void files_close(Fd fd);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Fd, files_close, -1)

/* Sets a `storage` error, "cannot VERB PATH: cause", from errno, and returns FALSE. */
gboolean files_fail(GError **error, const char *verb, const char *path);

char *files_log_path(const char *store);

/* The file that a symbolic link leads to, beside which SQLite keeps the log; or else `path`. */
char *files_follow_link(const char *path);

/* The same for a store. It refuses a link that leads nowhere, and one that has the log beside it,
 * where SQLite would not look. */
char *files_find_store(const char *path, GError **error);

/* Whether the file has those bytes, which hold no NUL, at that offset. */
gboolean files_has_bytes(const char *path, gint64 offset, const char *bytes);

/* Or -1, with errno set. */
gint64 files_size(const char *path);

/* Whether it is certain that nothing has the name, not even a broken link. */
gboolean files_is_missing(const char *path);

/* Whether a log that is not empty is, or may be, beside the store. */
gboolean files_has_log(const char *store);

/* Refuses a log that cannot be used in the way of access(), or that has no store. */
gboolean files_check_log(const char *store, int how, GError **error);

/* Refuses a file on which another process has a lock of SQLite's that is in the way of `type`,
 * which is F_RDLCK or F_WRLCK. */
gboolean files_check_unused(const char *path, short type, GError **error);

/* Makes an empty file for the user alone, in the place of a database and its log. */
gboolean files_make_empty(const char *path, GError **error);

/* Syncs and closes a file, since a share may report a failed write only then. */
gboolean files_finish_writing(Fd *file, const char *path, GError **error);

/* `progress` may be NULL. It refuses a file that SQLite is writing to. */
gboolean files_copy(const char *from, const char *to, ProgressFunc progress, GError **error);

/* The same, and its log. */
gboolean files_copy_with_log(const char *from, const char *to, ProgressFunc progress,
                             GError **error);

/* Renames a database that has no log, so that a power cut leaves the old one or the new. A
 * journal of SQLite's beside the old one is deleted, since it would ruin the new. */
gboolean files_replace(const char *from, const char *to, GError **error);

/* A store and its log cannot be replaced in one step. So a restore or a repair first gives both
 * another name, and then the new file the name STORE-next. This does the rest, also after a kill.
 */
gboolean files_finish_replacing(const char *store, GError **error);

/* Room on the store's disk that is held by a file with nothing in it. It lets the log be
 * checkpointed and matches be removed once the disk is full. */

#define RESERVE_NAME ".gamed-reserve"

enum {
    USUAL_RESERVE = 512 * 1024,
};

gint64 reserve_held(const char *store);

/* Holds just that many bytes. Returns FALSE only if the disk has no room for them. */
gboolean reserve_set(const char *store, gint64 bytes);

/* Takes up to the usual room. Once it has a quarter of that, it leaves a little for the log. */
void reserve_refill(const char *store);
