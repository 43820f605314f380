#include "store.h"

#include <string.h>

static gboolean is_text(const char *bytes, gsize length)
{
    return strlen(bytes) == length && text_is_utf8(bytes, length);
}

const char *store_text_at(Query *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);

    return text && is_text(text, sqlite3_column_bytes(query, column)) ? text : NULL;
}

gint64 store_find(Database *database, const char *name)
{
    return database_number(database, "SELECT id FROM matches WHERE name = ?", "s", name);
}

gint64 store_next_id(Database *database)
{
    return database_number(database, "SELECT last_id FROM summary", "") + 1;
}

gint64 store_count(Database *database)
{
    const gboolean was_pending = database_is_pending(database);
    const gint64 count = database_number(database, "SELECT matches FROM summary", "");

    if (!was_pending)
        database_roll_back(database);
    return count;
}

static void append_blob(GString *text, Query *query, int column)
{
    const char *bytes = sqlite3_column_blob(query, column);

    g_string_append_len(text, bytes, sqlite3_column_bytes(query, column));
}

/* NULL if the row makes no sense. */
static Record *read_record(Query *match, GString *moves)
{
    enum {
        GAME,
        RULES,
        SEED,
        OPTIONS,
        MAP,
        STATUS,
        TURN,
        SCORE,
        TAIL
    };
    const gboolean has_map = sqlite3_column_type(match, MAP) != SQLITE_NULL;
    const char *map = store_text_at(match, MAP);

    if (!store_text_at(match, GAME) || !store_text_at(match, OPTIONS) || (has_map && !map) ||
        (guint)sqlite3_column_int(match, STATUS) > STATUS_QUIT)
        return NULL;

    g_autoptr(json_t) options = json_loads(store_text_at(match, OPTIONS), 0, NULL);
    g_autoptr(Record) record =
        record_new(store_text_at(match, GAME), sqlite3_column_int64(match, RULES),
                   sqlite3_column_int64(match, SEED), options, map);
    append_blob(moves, match, TAIL);
    if (!json_is_object(options) || !record_add_lines(record, moves->str, moves->len) ||
        record->progress.turn != sqlite3_column_int64(match, TURN))
        return NULL;
    record->progress.status = sqlite3_column_int(match, STATUS);
    record->progress.score = sqlite3_column_int64(match, SCORE);
    return g_steal_pointer(&record);
}

Record *store_try_load(Database *database, gint64 id)
{
    g_autoptr(Query) chunks = database_query(
        database, "SELECT moves FROM chunks WHERE match = ? ORDER BY number", "i", id);
    g_autoptr(Query) match =
        database_query(database,
                       "SELECT game, rules, seed, options, map, status, turn, score, tail"
                       " FROM matches JOIN setups ON match = id WHERE id = ?",
                       "i", id);
    g_autoptr(GString) moves = g_string_new(NULL);

    while (database_step(database, chunks))
        append_blob(moves, chunks, 0);

    Record *record = database_step(database, match) ? read_record(match, moves) : NULL;
    if (!database_check(database, NULL))
        g_clear_pointer(&record, record_unref);
    return record;
}

Record *store_load(Database *database, gint64 id)
{
    Record *record = store_try_load(database, id);

    if (!record)
        database_note_damage(database, "the rows of a match make no sense");
    return record;
}

void store_add(Database *database, gint64 id, const char *name, const Record *record)
{
    g_autoptr(GString) options = g_string_new(NULL);

    jsontext_value(options, record->options);
    database_write(database, "INSERT INTO matches VALUES (?, ?, ?, 0, 0, 0, 0, x'')", "iss", id,
                   name, record->game);
    database_write(database, "INSERT INTO setups VALUES (?, ?, ?, ?, ?)", "iiiss", id,
                   (gint64)record->rules, (gint64)record->seed, options->str, record->map);
    database_write(database, "UPDATE summary SET last_id = ?, matches = matches + 1", "i", id);
    database->change = CHANGE_ADDS;
}

void store_update(Database *database, gint64 id, const Record *record, gsize stored,
                  gsize unchanged)
{
    const GString *moves = record->moves;
    const Progress *progress = &record->progress;
    gsize chunk = unchanged / STORE_CHUNK_SIZE;

    if (chunk < stored / STORE_CHUNK_SIZE)
        database_write(database, "DELETE FROM chunks WHERE match = ? AND number >= ?", "ii", id,
                       (gint64)chunk);
    for (; chunk < moves->len / STORE_CHUNK_SIZE; chunk++) {
        database_write(database, "INSERT INTO chunks VALUES (?, ?, ?)", "iib", id, (gint64)chunk,
                       moves->str + chunk * STORE_CHUNK_SIZE, STORE_CHUNK_SIZE);
        database->change = CHANGE_ADDS;
    }
    database_write(
        database,
        "UPDATE matches SET status = ?, turn = ?, score = ?, updated = ?, tail = ? WHERE id = ?",
        "iiiibi", (gint64)progress->status, (gint64)progress->turn, progress->score,
        g_get_real_time() / G_USEC_PER_SEC, moves->str + chunk * STORE_CHUNK_SIZE,
        moves->len % STORE_CHUNK_SIZE, id);
}

gboolean store_remove(Database *database, gint64 id)
{
    database_write(database, "DELETE FROM chunks WHERE match = ?", "i", id);
    database_write(database, "DELETE FROM setups WHERE match = ?", "i", id);
    database_write(database, "DELETE FROM matches WHERE id = ?", "i", id);
    /* Not with SQL's changes(), which an older SQLite resets when it prepares a statement again. */
    if (database->failure || sqlite3_changes(database->sqlite) == 0)
        return FALSE;
    database_write(database, "UPDATE summary SET matches = matches - 1", "");
    return TRUE;
}

char *store_current(Database *database)
{
    g_autoptr(Query) query =
        database_query(database, "SELECT name FROM summary JOIN matches ON id = current", "");

    return database_step(database, query) ? g_strdup(store_text_at(query, 0)) : NULL;
}

void store_set_current(Database *database, gint64 id)
{
    database_write(database, "UPDATE summary SET current = ?", "i", id);
}
