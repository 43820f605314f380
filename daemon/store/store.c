#include "store.h"

#include <string.h>
#include <zlib.h>

/* The columns of `matches`. Those from AIDS on are missing in a store of version 1. */
enum {
    ID,
    NAME,
    GAME,
    STATUS,
    TURN,
    SCORE,
    UPDATED,
    TAIL,
    AIDS,
    CONTENTS_SUM,
    ROW_SUM,
};

/* Checksums. They are CRC-32s, kept signed because SQLite then stores them in four bytes. */

static gint32 add_bytes(gint32 sum, const void *bytes, gsize length)
{
    return (gint32)crc32_z((guint32)sum, bytes, length);
}

static gint32 add_text(gint32 sum, const char *text)
{
    return text ? add_bytes(sum, text, strlen(text) + 1) : sum;
}

static gint32 sum_setup(gint64 rules, gint64 seed, const char *options, const char *map)
{
    const gint64 numbers[] = {GINT64_TO_LE(rules), GINT64_TO_LE(seed), GINT64_TO_LE(map != NULL)};

    return add_text(add_text(add_bytes(0, numbers, sizeof numbers), options), map);
}

static gint32 sum_row(const Row *row)
{
    const gint64 numbers[] = {
        GINT64_TO_LE(row->id),           GINT64_TO_LE(row->status),  GINT64_TO_LE(row->turn),
        GINT64_TO_LE(row->score),        GINT64_TO_LE(row->updated), GINT64_TO_LE(row->aids),
        GINT64_TO_LE(row->contents_sum),
    };

    return add_text(add_text(add_bytes(0, numbers, sizeof numbers), row->name), row->game);
}

/* Reading */

static gboolean is_text(const char *bytes, gsize length)
{
    return strlen(bytes) == length && text_is_utf8(bytes, length);
}

const char *store_text_at(Query *query, int column)
{
    const char *text = (const char *)sqlite3_column_text(query, column);

    return text && is_text(text, sqlite3_column_bytes(query, column)) ? text : NULL;
}

static gboolean has_checksums(const Database *database)
{
    return database->version > 1;
}

/* Returns whether they make sense. */
static gboolean read_columns(const Database *database, Query *query, Row *row)
{
    const gint64 status = sqlite3_column_int64(query, STATUS);
    const gboolean has_aids =
        has_checksums(database) && sqlite3_column_type(query, AIDS) != SQLITE_NULL;

    *row = (Row){
        .id = sqlite3_column_int64(query, ID),
        .name = store_text_at(query, NAME),
        .game = store_text_at(query, GAME),
        .status = (Status)status,
        .turn = sqlite3_column_int64(query, TURN),
        .score = sqlite3_column_int64(query, SCORE),
        .updated = sqlite3_column_int64(query, UPDATED),
        .aids = has_aids ? sqlite3_column_int64(query, AIDS) : AIDS_UNKNOWN,
        .contents_sum = has_checksums(database) ? sqlite3_column_int(query, CONTENTS_SUM) : 0,
    };
    return row->name && row->game && (guint64)status <= STATUS_QUIT && row->updated >= 0 &&
           row->updated <= STORE_LATEST_TIME;
}

static gboolean read_sound_row(const Database *database, Query *query, Row *row)
{
    return read_columns(database, query, row) &&
           (!has_checksums(database) || sqlite3_column_int64(query, ROW_SUM) == sum_row(row));
}

void store_note_damage(Database *database, const char *name)
{
    g_autofree char *what =
        g_strdup_printf("the match %.64s is not as it was stored", name ? name : "with no name");

    database_note_damage(database, what);
}

gboolean store_read_row(Database *database, Query *query, Row *row)
{
    if (read_sound_row(database, query, row))
        return TRUE;
    store_note_damage(database, row->name);
    return FALSE;
}

Query *store_query_row(Database *database, gint64 id)
{
    return database_query(database, "SELECT * FROM matches WHERE id = ?", "i", id);
}

/* The index of names has no checksum, so the row that it leads to must have the name too. */
gint64 store_find(Database *database, const char *name)
{
    const gint64 id = database_number(database, "SELECT id FROM matches WHERE name = ?", "s", name);
    g_autoptr(Query) query = id != 0 ? store_query_row(database, id) : NULL;
    Row row;

    if (id == 0 || (database_step(database, query) && read_sound_row(database, query, &row) &&
                    g_str_equal(row.name, name)))
        return id;
    store_note_damage(database, name);
    return 0;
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

/* Returns how many bytes it has appended. */
static gsize append_blob(GString *text, Query *query, int column)
{
    const char *bytes = sqlite3_column_blob(query, column);
    const int length = sqlite3_column_bytes(query, column);

    g_string_append_len(text, bytes, length);
    return length;
}

static gboolean read_moves(Database *database, Query *match, GString *moves)
{
    g_autoptr(Query) chunks =
        database_query(database, "SELECT number, moves FROM chunks WHERE match = ? ORDER BY number",
                       "i", (gint64)sqlite3_column_int64(match, ID));

    for (gint64 number = 0; database_step(database, chunks); number++)
        if (sqlite3_column_type(chunks, 0) != SQLITE_INTEGER ||
            sqlite3_column_int64(chunks, 0) != number ||
            append_blob(moves, chunks, 1) != STORE_CHUNK_SIZE)
            return FALSE;
    return append_blob(moves, match, TAIL) < STORE_CHUNK_SIZE;
}

/* Reads and sums the setup and the moves of `row`, which is the present row of `match`. NULL if
 * they make no sense. */
static Record *read_contents(Database *database, Query *match, const Row *row, Stored *stored)
{
    g_autoptr(Query) setup = database_query(
        database, "SELECT rules, seed, options, map FROM setups WHERE match = ?", "i", row->id);
    g_autoptr(GString) moves = g_string_new(NULL);

    if (!database_step(database, setup) || !read_moves(database, match, moves))
        return NULL;

    const gint64 rules = sqlite3_column_int64(setup, 0);
    const gint64 seed = sqlite3_column_int64(setup, 1);
    const char *options_text = store_text_at(setup, 2);
    const gboolean has_map = sqlite3_column_type(setup, 3) != SQLITE_NULL;
    const char *map = store_text_at(setup, 3);
    g_autoptr(json_t) options = options_text ? json_loads(options_text, 0, NULL) : NULL;
    if (!json_is_object(options) || (has_map && !map))
        return NULL;

    g_autoptr(Record) record = record_new(row->game, rules, seed, options, map);
    if (!record_add_lines(record, moves->str, moves->len) || record->progress.turn != row->turn)
        return NULL;
    record->progress.status = row->status;
    record->progress.score = row->score;
    record->aids = row->aids;
    stored->status = row->status;
    stored->updated = row->updated;
    stored->length = stored->unchanged = moves->len;
    stored->setup_sum = sum_setup(rules, seed, options_text, map);
    stored->contents_sum = add_bytes(stored->setup_sum, moves->str, moves->len);
    return g_steal_pointer(&record);
}

static Record *try_load(Database *database, gint64 id, Stored *stored)
{
    g_autoptr(Query) match = store_query_row(database, id);
    Row row;

    if (!database_step(database, match) || !read_sound_row(database, match, &row) ||
        *row.name == '\0' || row.name[strspn(row.name, STORE_NAME_CHARACTERS)] != '\0')
        return NULL;

    g_autoptr(Record) record = read_contents(database, match, &row, stored);
    if (!record || !database_check(database, NULL) ||
        (has_checksums(database) && stored->contents_sum != row.contents_sum))
        return NULL;
    return g_steal_pointer(&record);
}

Record *store_load(Database *database, gint64 id, const char *name, Stored *stored)
{
    Record *record = try_load(database, id, stored);

    if (!record)
        store_note_damage(database, name);
    return record;
}

gboolean store_is_whole(Database *database, gint64 id)
{
    g_autoptr(Record) record = try_load(database, id, &(Stored){0});

    return record != NULL;
}

/* Writing */

void store_add(Database *database, gint64 id, const char *name, const Record *record,
               Stored *stored)
{
    g_autoptr(GString) options = g_string_new(NULL);

    jsontext_value(options, record->options);

    /* The row is sound at once, since another request may look it up before the commit. */
    const gint32 sum = sum_setup(record->rules, (gint64)record->seed, options->str, record->map);
    const Row row = {
        .id = id, .name = name, .game = record->game, .aids = AIDS_UNKNOWN, .contents_sum = sum};
    database_write(database, "INSERT INTO matches VALUES (?, ?, ?, 0, 0, 0, 0, x'', NULL, ?, ?)",
                   "issii", id, name, record->game, (gint64)sum, (gint64)sum_row(&row));
    database_write(database, "INSERT INTO setups VALUES (?, ?, ?, ?, ?)", "iiiss", id,
                   (gint64)record->rules, (gint64)record->seed, options->str, record->map);
    database_write(database, "UPDATE summary SET last_id = ?, matches = matches + 1", "i", id);
    database->change = CHANGE_ADDS;
    *stored = (Stored){.setup_sum = sum, .contents_sum = sum};
}

static void update_chunks(Database *database, gint64 id, const GString *moves, const Stored *stored)
{
    gsize chunk = stored->unchanged / STORE_CHUNK_SIZE;

    if (chunk < stored->length / STORE_CHUNK_SIZE)
        database_write(database, "DELETE FROM chunks WHERE match = ? AND number >= ?", "ii", id,
                       (gint64)chunk);
    for (; chunk < moves->len / STORE_CHUNK_SIZE; chunk++) {
        database_write(database, "INSERT INTO chunks VALUES (?, ?, ?)", "iib", id, (gint64)chunk,
                       moves->str + chunk * STORE_CHUNK_SIZE, STORE_CHUNK_SIZE);
        database->change = CHANGE_ADDS;
    }
}

/* A move extends the checksum, and only an undo has it worked out again from the setup. */
static gint32 sum_contents(const GString *moves, const Stored *stored)
{
    if (stored->unchanged < stored->length)
        return add_bytes(stored->setup_sum, moves->str, moves->len);
    return add_bytes(stored->contents_sum, moves->str + stored->length,
                     moves->len - stored->length);
}

void store_update(Database *database, gint64 id, const char *name, const Record *record,
                  Stored *stored)
{
    const GString *moves = record->moves;
    const gsize tail = moves->len % STORE_CHUNK_SIZE;
    const Row row = {
        .id = id,
        .name = name,
        .game = record->game,
        .status = record->progress.status,
        .turn = record->progress.turn,
        .score = record->progress.score,
        .updated = g_get_real_time() / G_USEC_PER_SEC,
        .aids = record->aids,
        .contents_sum = sum_contents(moves, stored),
    };

    update_chunks(database, id, moves, stored);

    /* Setting either of these rewrites a page of the index, even if the value is the same. */
    if (row.status != stored->status || row.updated != stored->updated)
        database_write(database, "UPDATE matches SET status = ?, updated = ? WHERE id = ?", "iii",
                       (gint64)row.status, row.updated, id);
    database_write(database,
                   "UPDATE matches SET turn = ?, score = ?, tail = ?, aids = nullif(?, -1),"
                   " contents_sum = ?, row_sum = ? WHERE id = ?",
                   "iibiiii", row.turn, row.score, moves->str + moves->len - tail, tail, row.aids,
                   (gint64)row.contents_sum, (gint64)sum_row(&row), id);
    stored->status = row.status;
    stored->updated = row.updated;
    stored->length = stored->unchanged = moves->len;
    stored->contents_sum = row.contents_sum;
}

void store_add_checksums(Database *database)
{
    g_autoptr(Query) match =
        database_query(database, "SELECT * FROM matches WHERE row_sum IS NULL", "");

    while (database_begin(database) && database_step(database, match)) {
        Stored stored;
        Row row;
        g_autoptr(Record) record = read_columns(database, match, &row)
                                       ? read_contents(database, match, &row, &stored)
                                       : NULL;

        if (!record)
            continue;
        row.contents_sum = stored.contents_sum;
        database_write(database, "UPDATE matches SET contents_sum = ?, row_sum = ? WHERE id = ?",
                       "iii", (gint64)row.contents_sum, (gint64)sum_row(&row), row.id);
    }
}

gboolean store_remove(Database *database, gint64 id)
{
    database_write(database, "DELETE FROM chunks WHERE match = ?", "i", id);
    database_write(database, "DELETE FROM setups WHERE match = ?", "i", id);
    database_write(database, "DELETE FROM matches WHERE id = ?", "i", id);
    /* This avoids SQL's changes(), which an older SQLite resets when it prepares a statement
     * again. */
    if (database->failure || sqlite3_changes(database->sqlite) == 0)
        return FALSE;
    database_write(database, "UPDATE summary SET matches = matches - 1", "");
    return TRUE;
}

/* The summary has the name as well as the id, so that a changed byte cannot choose another match.
 */
char *store_current(Database *database)
{
    g_autoptr(Query) query = database_query(
        database, "SELECT name, current_name FROM summary JOIN matches ON id = current", "");

    if (!database_step(database, query))
        return NULL;
    if (g_strcmp0(store_text_at(query, 0), store_text_at(query, 1)) == 0)
        return g_strdup(store_text_at(query, 0));
    database_note_damage(database, "its current match is not as it was stored");
    return NULL;
}

void store_set_current(Database *database, gint64 id)
{
    database_write(database,
                   "UPDATE summary SET (current, current_name) ="
                   " (SELECT id, name FROM matches WHERE id = ?)",
                   "i", id);
}
