/* The life of the store's log: it is stamped when it begins, and folded into the file before that
 * would take long. upkeep.c picks the moments. */
#include "internal.h"

#include "common/failure.h"

#include <errno.h>

/* A frame is a page and a little. */
enum {
    BATCH_FRAMES = 1024,
    MOST_FRAMES = 8192,
    MOST_FRAMES_IN_A_BACKUP = 256 * 1024,
};

static const char displaced[] = "it was moved or replaced under the daemon";

gboolean database_check_place(Database *database, GError **error)
{
    if (database->is_lost || storefile_state(database->file) != FILE_IN_PLACE)
        return fail(error, FAILURE_STORAGE, "cannot use the store %s: %s", database->path,
                    displaced);
    return TRUE;
}

static int count_frames(gpointer database, G_GNUC_UNUSED sqlite3 *sqlite,
                        G_GNUC_UNUSED const char *name, int frames)
{
    ((Database *)database)->frames = frames;
    ((Database *)database)->has_unfolded_log = TRUE;
    return SQLITE_OK;
}

/* A passive one leaves the log its blocks, so that a full disk still has room for the next. */
gboolean checkpoint_now(Database *database)
{
    if (!database->has_unfolded_log)
        return TRUE;
    database->is_checkpoint_due = FALSE;
    if (!database->sqlite || database->damage || !storefile_begin_change(database->file))
        return FALSE;

    int frames = 0;
    int folded = 0;
    const int result = sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE,
                                                 &frames, &folded);
    storefile_end_change(database->file);
    if (result != SQLITE_OK || folded != frames)
        return FALSE;
    database->has_unfolded_log = FALSE;
    database->was_written = TRUE;
    database->needs_stamp = TRUE;
    database->frames = database->started_frames = 0;
    return TRUE;
}

gboolean checkpoint_should_wait(const Database *database)
{
    return database->frames < MOST_FRAMES_IN_A_BACKUP && storefile_is_being_copied(database->file);
}

/* The hook takes the place of SQLite's own checkpoints. */
void checkpoint_start(Database *database)
{
    database_run_script(database, "PRAGMA journal_size_limit = 16777216");
    sqlite3_wal_hook(database->sqlite, count_frames, database);
    database->frames = database->started_frames = 0;
    database->needs_stamp = !database->has_unfolded_log;
    checkpoint_now(database);
}

void checkpoint_before_commit(Database *database)
{
    if (!database_check_place(database, NULL)) {
        database_note_failure(database, displaced);
    } else if (database->needs_stamp) {
        const guint32 stamp = header_random_stamp();
        g_autofree char *pragma = g_strdup_printf("PRAGMA schema_version = %u", stamp);

        database_run_script(database, pragma);
        database->was_written = TRUE;
        if (!storefile_stamp(database->file, stamp, database->sync))
            database_note_failure(database, g_strerror(errno));
    }
}

/* Moves rewrite the same few pages, but each new page costs a checkpoint a write. */
static gint64 count_new_pages(Database *database)
{
    return database_number(database, database_query(database, "PRAGMA page_count", "")) -
           storefile_size(database->file) / STORE_PAGE_SIZE;
}

void checkpoint_after_commit(Database *database, gboolean committed)
{
    /* Often it is only the log that has no room, and a checkpoint lets it start over. */
    if (!committed) {
        checkpoint_now(database);
        return;
    }
    database->commits++;
    database->needs_stamp = FALSE;
    if (database->frames - database->started_frames < BATCH_FRAMES)
        return;
    database->started_frames = database->frames;
    storefile_start_writing_log(database->file);
    database->is_checkpoint_due =
        database->frames >= MOST_FRAMES || count_new_pages(database) >= BATCH_FRAMES;
}

/* A file that was moved takes its changes with it, unless it went to another disk, which is a copy
 * and a deletion: that needs the log. One without a stamp still pairs with a log of the first
 * release, should that be run again. */
void checkpoint_finish(Database *database)
{
    if (!checkpoint_now(database) || !database->was_written || database->damage ||
        !database->sqlite || storefile_state(database->file) == FILE_OVERWRITTEN ||
        storefile_is_deleted(database->file))
        return;
    sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    storefile_stamp(database->file, NO_STAMP, FALSE);
}
