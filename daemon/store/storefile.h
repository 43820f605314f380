/* The daemon's hold on its store: the checks at the start, the life of the log, and noticing that
 * somebody else has moved or changed the file.
 *
 * Changes go to the log, and are checkpointed into the file when the log is long or play pauses. A
 * pause or a stop leaves the log empty, so one that is not empty at the start means a crash. */
#pragma once

#include "database.h"

typedef struct StoreFile StoreFile;

/* Finishes what a killed restore or repair began. Whoever takes the daemon's lock does this before
 * anything else with the store. */
gboolean storefile_settle(const char *store, GError **error);

/* Opens the store, which is made if it is missing; one that is there is not written to. A newer or
 * foreign file is refused. A damaged one opens, and knows its damage. */
StoreFile *storefile_open(const char *path, GError **error);

/* For when nothing else can fail the start, and clients can wait at the socket. After a crash it
 * checks the whole store, checkpoints the log, and finishes removals. A store of an earlier version
 * is checked and upgraded. With `sync`, a commit waits for the disk. `loop` (may be NULL) is quit
 * if the file is found to be moved or changed. */
gboolean storefile_start(StoreFile *file, gboolean sync, GMainLoop *loop, GError **error);

/* If it was started, the file is then complete, unless damage or a full disk prevents that. */
void storefile_close(StoreFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StoreFile, storefile_close)

Database *storefile_database(const StoreFile *file);

/* Sees whether the file is still in place. This and the next are only for when no commit is
 * pending. */
void storefile_look(StoreFile *file);

/* After a removal. Gives back the unused room, if that is most of the file and little is left to
 * copy, and takes the reserve again. */
void storefile_shrink(StoreFile *file);

/* Leaves a note that has every later daemon know of the damage. */
void storefile_remember_damage(const char *store, const char *damage);
