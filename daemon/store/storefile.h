/* The daemon's own hold on the store's file, beside SQLite's: it pairs the file with its log, and
 * notices when somebody else moves or changes it. */
#pragma once

#include "verdict.h"

typedef enum {
    FILE_IN_PLACE,
    FILE_MOVED, /* or deleted, or its log is; what is open is still the store */
    FILE_OVERWRITTEN,
} FileState;

typedef struct StoreFile StoreFile;

/* `name` is `path`, or a link to it. */
StoreFile *storefile_new(const char *name, const char *path);
void storefile_free(StoreFile *file);

/* Opens whatever is at the path, and sets aside a log that is not its own. Closing a descriptor
 * drops the process's locks on the file, so call this and storefile_free() only while SQLite has
 * it closed. */
gboolean storefile_open(StoreFile *file, GError **error);

/* Once SQLite has opened the log. */
void storefile_watch_log(StoreFile *file);

Verdict storefile_verdict(const StoreFile *file, char **why);

/* Whether storefile_open() found commits in the log. */
gboolean storefile_had_log(const StoreFile *file);

off_t storefile_size(const StoreFile *file);

/* Quick enough for every commit. Once the file is not in place, that is final. */
FileState storefile_state(StoreFile *file);

/* Whether it has no name left, and nothing has taken its place. */
gboolean storefile_is_deleted(const StoreFile *file);

/* What storefile_state() last found. */
gboolean storefile_was_displaced(const StoreFile *file);

/* Readable when the state may have changed; -1 if the system has no watch to spare. */
Fd storefile_events(const StoreFile *file);

gboolean storefile_stamp(StoreFile *file, guint32 stamp, gboolean sync);
void storefile_start_writing_log(const StoreFile *file);

/* Whether a copy is being taken, which a checkpoint would make start again. */
gboolean storefile_is_being_copied(const StoreFile *file);

/* Around SQLite's own writing to the file. */
gboolean storefile_begin_change(StoreFile *file);
void storefile_end_change(StoreFile *file);
