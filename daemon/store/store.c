#include "store.h"

#include <string.h>

/* Part of the file's format. */
#define CHUNK_SIZE ((gsize)128)

static const char *text_at(Query *query, int column)
{
    return (const char *)sqlite3_column_text(query, column);
}

gint64 store_find(Database *database, const char *name)
{
    return database_number(
        database, database_query(database, "SELECT id FROM matches WHERE name = ?", "s", name));
}

gint64 store_next_id(Database *database)
{
    return database_number(database, database_query(database, "SELECT last_id FROM summary", "")) +
           1;
}

gint64 store_count(Database *database)
{
    return database_number(database, database_query(database, "SELECT matches FROM summary", ""));
}

static void append_blob(GString *text, Query *query, int column)
{
    const char *bytes = sqlite3_column_blob(query, column);

    g_string_append_len(text, bytes, sqlite3_column_bytes(query, column));
}

/* Returns FALSE unless the text is whole lines. */
static gboolean add_moves(Record *record, GString *text)
{
    char *line = text->str;

    if (!g_utf8_validate_len(text->str, text->len, NULL))
        return FALSE;
    for (char *end = strchr(line, '\n'); end; line = end + 1, end = strchr(line, '\n')) {
        *end = '\0';
        record_add_move(record, line);
    }
    return *line == '\0';
}

static gboolean is_text(const char *text)
{
    return text && g_utf8_validate(text, -1, NULL);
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
    const char *map = text_at(match, MAP);

    if (!is_text(text_at(match, GAME)) || !is_text(text_at(match, OPTIONS)) ||
        (map && !is_text(map)) || (guint)sqlite3_column_int(match, STATUS) > STATUS_QUIT)
        return NULL;

    g_autoptr(json_t) options = json_loads(text_at(match, OPTIONS), 0, NULL);
    g_autoptr(Record) record = record_new(text_at(match, GAME), sqlite3_column_int64(match, RULES),
                                          sqlite3_column_int64(match, SEED), options, map);
    append_blob(moves, match, TAIL);
    if (!json_is_object(options) || !add_moves(record, moves) ||
        record->progress.turn != sqlite3_column_int64(match, TURN))
        return NULL;
    record->progress.status = sqlite3_column_int(match, STATUS);
    record->progress.score = sqlite3_column_int64(match, SCORE);
    return g_steal_pointer(&record);
}

Record *store_load(Database *database, gint64 id)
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
    else if (!record)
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
}

void store_update(Database *database, gint64 id, const Record *record, gsize stored,
                  gsize unchanged)
{
    const GString *moves = record->moves;
    const Progress *progress = &record->progress;
    gsize chunk = unchanged / CHUNK_SIZE;

    if (chunk < stored / CHUNK_SIZE)
        database_write(database, "DELETE FROM chunks WHERE match = ? AND number >= ?", "ii", id,
                       (gint64)chunk);
    for (; chunk < moves->len / CHUNK_SIZE; chunk++)
        database_write(database, "INSERT INTO chunks VALUES (?, ?, ?)", "iib", id, (gint64)chunk,
                       moves->str + chunk * CHUNK_SIZE, CHUNK_SIZE);
    database_write(
        database,
        "UPDATE matches SET status = ?, turn = ?, score = ?, updated = ?, tail = ? WHERE id = ?",
        "iiiibi", (gint64)progress->status, (gint64)progress->turn, progress->score,
        g_get_real_time() / G_USEC_PER_SEC, moves->str + chunk * CHUNK_SIZE,
        moves->len % CHUNK_SIZE, id);
}

void store_remove(Database *database, gint64 id)
{
    database_write(database, "DELETE FROM chunks WHERE match = ?", "i", id);
    database_write(database, "DELETE FROM setups WHERE match = ?", "i", id);
    database_write(database, "DELETE FROM matches WHERE id = ?", "i", id);
    database_write(database, "UPDATE summary SET matches = matches - changes()", "");
}

char *store_current(Database *database)
{
    g_autoptr(Query) query =
        database_query(database, "SELECT name FROM summary JOIN matches ON id = current", "");

    return database_step(database, query) ? g_strdup(text_at(query, 0)) : NULL;
}

void store_set_current(Database *database, gint64 id)
{
    database_write(database, "UPDATE summary SET current = ?", "i", id);
}

void store_list(Database *database, const StoreFilter *filter, StoreRowFunc visit, gpointer data)
{
    enum {
        ID,
        NAME,
        GAME,
        STATUS,
        TURN,
        SCORE,
        UPDATED
    };
    g_autoptr(Query) query = database_query(
        database,
        "SELECT id, name, game, status, turn, score,"
        " strftime('%Y-%m-%dT%H:%M:%SZ', updated, 'unixepoch') FROM matches"
        " WHERE (?1 IS NULL OR game = ?1) AND (?2 < 0 OR status = ?2) AND updated <= ?3 AND id > ?4"
        " ORDER BY id LIMIT ?5",
        "siiii", filter->game, filter->status, filter->updated_by, filter->after, filter->limit);

    while (database_step(database, query)) {
        const StoreRow row = {
            .id = sqlite3_column_int64(query, ID),
            .name = text_at(query, NAME),
            .game = text_at(query, GAME),
            .status = sqlite3_column_int(query, STATUS),
            .turn = sqlite3_column_int64(query, TURN),
            .score = sqlite3_column_int64(query, SCORE),
            .updated = text_at(query, UPDATED),
        };

        if (!is_text(row.name) || !is_text(row.game) || !row.updated ||
            (guint)row.status > STATUS_QUIT) {
            database_note_damage(database, "the row of a match makes no sense");
            return;
        }
        visit(&row, data);
    }
}
