/* Plain file operations, done whole and made to last. On failure they leave the cause in errno. */
#pragma once

#include <glib.h>
#include <sys/types.h>

/* Told how far long work is, from 0 to 1. */
typedef void (*ProgressFunc)(const char *doing, double done);

/* A descriptor that is closed when it goes out of scope. */
typedef int Fd;
void disk_close(Fd fd);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(Fd, disk_close, -1)

/* Closes a large, deleted file on a thread, since giving back its blocks takes long. */
void disk_close_later(Fd fd);

/* Opens a file without waiting for the writer of a pipe. */
Fd disk_open(const char *path, int flags);

gboolean disk_read(Fd fd, void *bytes, gsize length, off_t offset);
gboolean disk_write(Fd fd, const void *bytes, gsize length, off_t offset);
off_t disk_size(Fd fd);

/* The file that a symbolic link leads to, beside which SQLite keeps the log; or else `path`. */
char *disk_follow_link(const char *path);

/* Whether `path` names the open file. */
gboolean disk_is_at(Fd fd, const char *path);

/* Makes `to` the same as `from`, reusing its blocks. `progress` may be NULL. */
gboolean disk_copy(Fd from, Fd to, ProgressFunc progress);

/* Has the kernel begin to write, so that a later wait for the disk is short. */
void disk_start_writing(Fd fd);

/* Renames, and waits until the new name is on the disk. */
gboolean disk_rename(const char *from, const char *to);

/* The bytes that are free on the file system that `path` is, or would be, on. */
guint64 disk_room(const char *path);

/* Sets a `storage` error, "cannot VERB PATH: cause", and returns FALSE. */
gboolean disk_fail(GError **error, const char *verb, const char *path);
