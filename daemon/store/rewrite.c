#include "rewrite.h"

#include "internal.h"
#include "store.h"

enum {
    ROWS_BETWEEN_CLOCKS = 16,
    /* Catching up must be quicker than the clients that it follows. */
    CATCH_UP_MICROSECONDS = 8000,
    /* What is written goes to the disk meanwhile, or the wait at the end would be long. */
    FLUSH_MICROSECONDS = 20000,
};

/* A row begins with its match's id. `select` takes the first id, the last, and the first chunk. */
typedef struct {
    const char *select;
    const char *insert;
    const char *delete; /* takes an id and the first chunk */
} Table;

static const Table tables[] = {
    {"SELECT *, 0 FROM matches WHERE id BETWEEN ?1 AND ?2 AND ?3 >= 0 ORDER BY id",
     "INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
     "DELETE FROM matches WHERE id = ?1 AND ?2 >= 0"},
    {"SELECT *, 0 FROM setups WHERE match BETWEEN ?1 AND ?2 AND ?3 = 0 ORDER BY match",
     "INSERT INTO setups VALUES (?, ?, ?, ?, ?)", "DELETE FROM setups WHERE match = ?1 AND ?2 = 0"},
    {"SELECT *, number FROM chunks WHERE (match, number) >= (?1, ?3) AND match <= ?2"
     " ORDER BY match, number",
     "INSERT INTO chunks VALUES (?, ?, ?)", "DELETE FROM chunks WHERE match = ?1 AND number >= ?2"},
};

/* The next row to copy. */
typedef struct {
    gint64 id;
    gint64 chunk;
} Cursor;

struct Rewrite {
    Database *database;
    const IdSet *omitted;
    guint64 size;
    guint place;  /* for the next draft, if this one runs out of room */
    Draft *draft; /* NULL until it is this rewrite's turn */
    Database *copy;
    GHashTable *changes; /* since the copying began */
    gint64 last_id;      /* then */
    guint table;
    Cursor cursor;
    gint64 flushed_at;
};

Rewrite *rewrite_new(Database *database, const IdSet *omitted, guint64 size)
{
    Rewrite *rewrite = g_new(Rewrite, 1);

    *rewrite = (Rewrite){.database = database, .omitted = omitted, .size = size};
    return rewrite;
}

static void drop_draft(Rewrite *rewrite)
{
    if (!rewrite->draft)
        return;
    g_clear_pointer(&rewrite->copy, database_close);
    g_clear_pointer(&rewrite->draft, draft_free);
    database_unfollow_changes(rewrite->database, rewrite->changes);
    rewrite->database->is_rewriting = FALSE;
}

void rewrite_free(Rewrite *rewrite)
{
    drop_draft(rewrite);
    g_free(rewrite);
}

static gboolean begin_draft(Rewrite *rewrite, GError **error)
{
    Database *database = rewrite->database;

    rewrite->draft = draft_new(database->path, &rewrite->place, rewrite->size);
    if (!rewrite->draft)
        return disk_fail(error, "write a new", database->path);
    database->is_rewriting = TRUE;
    rewrite->copy = database_open_scratch(rewrite->draft->path);
    rewrite->changes = database_follow_changes(database);
    rewrite->last_id = store_next_id(database) - 1;
    rewrite->table = 0;
    rewrite->cursor = (Cursor){0};
    return TRUE;
}

/* Returns whether it came to the end. */
static gboolean copy_rows(Rewrite *rewrite, const Table *table, Cursor *cursor, gint64 last_id,
                          gint64 deadline)
{
    Database *database = rewrite->database;
    g_autoptr(Query) rows =
        database_query(database, table->select, "iii", cursor->id, last_id, cursor->chunk);
    Query *insert = database_query(rewrite->copy, table->insert, "");
    const int columns = sqlite3_bind_parameter_count(insert);

    for (guint count = 1; insert && database_step(database, rows); count++) {
        *cursor = (Cursor){sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, columns)};
        if (count % ROWS_BETWEEN_CLOCKS == 0 && g_get_monotonic_time() >= deadline)
            return FALSE;
        if (idset_has(rewrite->omitted, cursor->id))
            continue;
        for (int i = 0; i < columns; i++)
            sqlite3_bind_value(insert, i + 1, sqlite3_column_value(rows, i));
        database_write_query(rewrite->copy, insert);
        /* A map may be large, so after one the clock is read at once. */
        if (sqlite3_column_type(rows, columns - 1) == SQLITE_TEXT)
            count = ROWS_BETWEEN_CLOCKS - 1;
    }
    return TRUE;
}

static void copy_again(Rewrite *rewrite, gint64 id, gint64 chunk)
{
    for (const Table *table = tables; table < tables + G_N_ELEMENTS(tables); table++) {
        database_write(rewrite->copy, table->delete, "ii", id, chunk);
        copy_rows(rewrite, table, &(Cursor){id, chunk}, id, G_MAXINT64);
    }
}

/* Returns whether the copy is up to date. */
static gboolean catch_up(Rewrite *rewrite)
{
    const gint64 deadline = g_get_monotonic_time() + CATCH_UP_MICROSECONDS;
    GHashTableIter iter;
    const gint64 *id = NULL;
    gpointer chunk = NULL;

    g_hash_table_iter_init(&iter, rewrite->changes);
    while (g_hash_table_iter_next(&iter, (gpointer *)&id, &chunk)) {
        if (g_get_monotonic_time() >= deadline)
            return FALSE;
        copy_again(rewrite, *id, (gint64)GPOINTER_TO_SIZE(chunk));
        g_hash_table_iter_remove(&iter);
    }
    return TRUE;
}

/* Returns whether the copy is whole. */
static gboolean copy_some(Rewrite *rewrite, gint64 deadline)
{
    if (rewrite->table < G_N_ELEMENTS(tables)) {
        if (copy_rows(rewrite, &tables[rewrite->table], &rewrite->cursor, rewrite->last_id,
                      deadline)) {
            rewrite->table++;
            rewrite->cursor = (Cursor){0};
        }
        return FALSE;
    }
    if (!catch_up(rewrite))
        return FALSE;

    g_autoptr(Query) summary =
        database_query(rewrite->database, "SELECT last_id, matches, current FROM summary", "");
    if (database_step(rewrite->database, summary))
        database_write(rewrite->copy,
                       "UPDATE summary SET last_id = ?, matches = ?, current = nullif(?, 0)", "iii",
                       sqlite3_column_int64(summary, 0),
                       sqlite3_column_int64(summary, 1) - idset_count(rewrite->omitted),
                       sqlite3_column_int64(summary, 2));
    return TRUE;
}

Step rewrite_step(Rewrite *rewrite, gint64 deadline, GError **error)
{
    Database *database = rewrite->database;

    if (!rewrite->draft && database->is_rewriting)
        return STEP_MORE;
    if (!rewrite->draft && !begin_draft(rewrite, error))
        return STEP_FAILED;

    const gboolean is_whole = copy_some(rewrite, deadline);
    if (database->damage)
        database_note_failure(database, database->damage);
    if (!database_commit(database, error))
        return STEP_FAILED;
    /* For want of room, most likely, and another place may have more. */
    if (!database_commit(rewrite->copy, NULL)) {
        drop_draft(rewrite);
        return STEP_MORE;
    }
    if (g_get_monotonic_time() - rewrite->flushed_at > FLUSH_MICROSECONDS) {
        disk_start_writing(rewrite->draft->fd);
        rewrite->flushed_at = g_get_monotonic_time();
    }
    if (!is_whole)
        return STEP_MORE;

    g_clear_pointer(&rewrite->copy, database_close);
    const gboolean adopted = database_adopt(database, rewrite->draft, error);
    drop_draft(rewrite);
    return adopted ? STEP_DONE : STEP_FAILED;
}

double rewrite_progress(const Rewrite *rewrite)
{
    const double in_table = (double)rewrite->cursor.id / (double)MAX(rewrite->last_id, 1);

    return MIN((rewrite->table + in_table) / G_N_ELEMENTS(tables), 1);
}
