/* Each table's rows have a shape of their own, so a row is known without the tree that it was in.
 * All are put in a new store, and then the matches that lack something are taken out again. */
#include "salvage.h"

#include "check.h"
#include "pages.h"
#include "store.h"

#include "common/failure.h"

#include <unistd.h>

#define HIGHEST_ID (G_GINT64_CONSTANT(1) << 53)
#define LARGEST_STORE (G_GINT64_CONSTANT(1) << 36)

#define DELETE_ORPHANS                                                                             \
    "DELETE FROM main.setups WHERE match NOT IN (SELECT id FROM main.matches);"                    \
    "DELETE FROM main.chunks WHERE match NOT IN (SELECT id FROM main.matches);"

/* Of a match that is both in the file alone and in the file with its log, the later state is kept.
 * That is always the file's if the parameter says that it is newer than its log. */
static const char finding_twins[] =
    "CREATE TEMP TABLE twins AS SELECT id,"
    " NOT ? AND (m.updated, m.turn) >= (a.updated, a.turn) AS is_kept"
    " FROM main.matches AS m JOIN alone.matches AS a USING (id, name) WHERE"
    " (SELECT seed FROM main.setups WHERE match = id) = "
    " (SELECT seed FROM alone.setups WHERE match = id)";

/* Adds the matches of the file alone to the others. Two different ones may have one id or name, and
 * then one is given another, and needs a new checksum. */
static const char merging[] =
    "DELETE FROM main.matches WHERE id IN (SELECT id FROM twins WHERE NOT is_kept);" DELETE_ORPHANS
    "UPDATE main.summary SET last_id = max(last_id, (SELECT last_id FROM alone.summary));"
    "CREATE TEMP TABLE added AS SELECT *, iif(id IN (SELECT id FROM main.matches),"
    " id + (SELECT last_id FROM main.summary), id) AS new_id"
    " FROM alone.matches WHERE id NOT IN (SELECT id FROM twins WHERE is_kept);"
    "UPDATE main.matches SET name = substr(name, 1, 40) || '-' || lower(hex(randomblob(4))),"
    " row_sum = NULL WHERE name IN (SELECT name FROM added);"
    "INSERT INTO main.matches SELECT new_id, name, game, status, turn, score, updated, tail, aids,"
    " contents_sum, iif(new_id = id, row_sum, NULL) FROM added;"
    "INSERT INTO main.setups SELECT new_id, rules, seed, options, map"
    " FROM added JOIN alone.setups ON match = id;"
    "INSERT INTO main.chunks SELECT new_id, number, moves"
    " FROM added JOIN alone.chunks ON match = id;";

/* The current match stays so only if both its id and its name still fit. */
static const char summing_up[] =
    "UPDATE main.summary SET matches = (SELECT count(*) FROM main.matches),"
    " last_id = max(last_id, ifnull((SELECT max(id) FROM main.matches), 0));"
    "UPDATE main.summary SET (current, current_name) = (SELECT id, name FROM main.matches"
    " WHERE id = current AND name = ifnull(current_name, name))";

/* A new store, whose temporary table `traces` has every match of which anything was found. */
typedef struct {
    Database *to;
    /* From the old store's summary. The count is -1 if that is gone. */
    gint64 count;
    gint64 last_id;
    gint64 stamp;
    gboolean has_old_rows; /* a log of version 1 may leave the summary to a newer file */
} Salvage;

static void salvage_clear(Salvage *salvage)
{
    g_clear_pointer(&salvage->to, database_close);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Salvage, salvage_clear)

/* The first field of a row with a rowid is only a placeholder for that. */
static void insert(const Salvage *salvage, const char *sql, const RawRow *row)
{
    Query *query = database_query(salvage->to, sql, "");

    if (query)
        sqlite3_clear_bindings(query);
    for (int i = 0; row->types[i]; i++) {
        const Field *field = &row->fields[i];

        if (field->type == 's')
            sqlite3_bind_text(query, i + 1, field->bytes, (int)field->length, SQLITE_STATIC);
        else if (field->type == 'b')
            sqlite3_bind_blob(query, i + 1, field->bytes, (int)field->length, SQLITE_STATIC);
        else if (field->type == 'i' || i == 0)
            sqlite3_bind_int64(query, i + 1, field->type == 'i' ? field->number : row->rowid);
        else
            sqlite3_bind_null(query, i + 1);
    }
    database_write_query(salvage->to, query);
}

static gboolean has_shape(const RawRow *row, gboolean has_rowid, const char *pattern)
{
    return (row->rowid != 0) == has_rowid && g_pattern_match_simple(pattern, row->types);
}

/* `name` may be NULL. Returns whether the id can be a match's. */
static gboolean note_trace(const Salvage *salvage, gint64 id, const Field *name)
{
    g_autofree char *text = name ? g_strndup(name->bytes, name->length) : NULL;

    if (id < 1 || id > HIGHEST_ID)
        return FALSE;
    database_write(salvage->to,
                   "INSERT INTO traces VALUES (?1, ?2)"
                   " ON CONFLICT (id) DO UPDATE SET name = ?2 WHERE name IS NULL",
                   "is", id, text && *text && text_is_printable(text) ? text : NULL);
    return TRUE;
}

static void take_summary(Salvage *salvage, const RawRow *row)
{
    const Field *fields = row->fields;
    g_autofree char *name =
        fields[3].type == 's' ? g_strndup(fields[3].bytes, fields[3].length) : NULL;

    salvage->last_id = CLAMP(fields[0].number, 0, HIGHEST_ID);
    salvage->count = fields[1].number;
    salvage->stamp = fields[4].number;
    database_write(salvage->to, "UPDATE summary SET current = ?, current_name = ?", "is",
                   fields[2].number, name);
}

/* Rows of version 1 have the shorter shapes. */
static void take_row(const RawRow *row, gpointer data)
{
    Salvage *salvage = data;
    const Field *fields = row->fields;

    if ((has_shape(row, TRUE, "nssiiiib?ii") || has_shape(row, TRUE, "nssiiiib")) &&
        note_trace(salvage, row->rowid, &fields[1])) {
        salvage->has_old_rows |= has_shape(row, TRUE, "nssiiiib");
        insert(salvage, "INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
               row);
    } else if (has_shape(row, TRUE, "niis?") && note_trace(salvage, row->rowid, NULL)) {
        insert(salvage, "INSERT OR IGNORE INTO setups VALUES (?, ?, ?, ?, ?)", row);
    } else if (has_shape(row, FALSE, "iib") && note_trace(salvage, fields[0].number, NULL)) {
        insert(salvage, "INSERT OR IGNORE INTO chunks VALUES (?, ?, ?)", row);
    } else if (has_shape(row, FALSE, "si")) {
        note_trace(salvage, fields[1].number, &fields[0]);
    } else if ((has_shape(row, TRUE, "ii??iii") || has_shape(row, TRUE, "ii?")) &&
               row->rowid == 1 && salvage->count < 0) {
        take_summary(salvage, row);
    }
}

static void drop_broken_matches(const Salvage *salvage, ProgressFunc progress)
{
    Database *to = salvage->to;
    gint64 id = 0;

    /* A row of a user's own table may look like an entry in the index of names. */
    if (salvage->count >= 0)
        database_write(to, "DELETE FROM traces WHERE id > ? AND id NOT IN (SELECT id FROM matches)",
                       "i", salvage->last_id);

    const gint64 last_id =
        database_number(to, "SELECT max(?, ifnull(max(id), 0)) FROM traces", "i", salvage->last_id);
    /* In a store without checksums, a bad date is replaced, so that the match is not lost. */
    database_write(to, "UPDATE matches SET updated = 0 WHERE updated NOT BETWEEN 0 AND ?", "i",
                   STORE_LATEST_TIME);
    store_add_checksums(to);
    while ((id = database_number(to, "SELECT min(id) FROM matches WHERE id > ?", "i", id)) > 0) {
        if (!store_is_whole(to, id))
            store_remove(to, id);
        if (progress)
            progress("checking the matches", (double)id / (double)last_id);
    }
    database_run(to, DELETE_ORPHANS);
    database_write(to, "UPDATE summary SET last_id = ?", "i", last_id);
    database_run(to, summing_up);
}

static gint64 count_traces(const Salvage *salvage)
{
    return database_number(salvage->to, "SELECT count(*) FROM traces", "");
}

static gboolean salvage_file(Salvage *salvage, const char *from, const char *to,
                             ProgressFunc progress, GError **error)
{
    if (!files_make_empty(to, error))
        return FALSE;
    *salvage = (Salvage){.to = database_create(to), .count = -1};
    database_run(salvage->to, "CREATE TEMP TABLE traces (id INTEGER PRIMARY KEY, name TEXT)");
    if (!pages_read(from, FALSE, take_row, salvage, progress, error))
        return FALSE;
    drop_broken_matches(salvage, progress);

    /* A damaged row can take the key of a later sound one, so the pages are also read backwards. */
    if (store_count(salvage->to) < count_traces(salvage)) {
        if (!pages_read(from, TRUE, take_row, salvage, progress, error))
            return FALSE;
        drop_broken_matches(salvage, progress);
    }
    if (salvage->has_old_rows)
        salvage->stamp = 0;
    return database_commit(salvage->to, error);
}

/* SQLite deletes the log of an empty file, and will not checkpoint one into a file that is far too
 * short. So the copy is made longer until it does; the checkpoint then cuts it to its length. */
static gboolean force_log_in(const char *copy, GError **error)
{
    const gint64 size = files_size(copy);
    int result = SQLITE_CORRUPT;
    int frames = 0;

    for (gint64 length = MAX(size, STORE_PAGE_SIZE);
         result == SQLITE_CORRUPT && length < LARGEST_STORE && truncate(copy, length) == 0;
         length *= 2) {
        g_autoptr(Database) database = database_open(copy, OPEN_COPY);

        if (!database_check(database, error))
            return FALSE;
        /* A file with no header needs its page size set. Reading the version opens the log, even if
         * it fails. */
        database_run(database, "PRAGMA page_size = 1024; PRAGMA user_version");
        result = sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_PASSIVE,
                                           &frames, NULL);
    }
    if (result == SQLITE_OK && frames > 0)
        return TRUE;
    if (result == SQLITE_OK || result == SQLITE_CORRUPT || result == SQLITE_NOTADB)
        return truncate(copy, size) == 0 || files_fail(error, "write", copy);
    return fail(error, FAILURE_STORAGE, "cannot checkpoint the log into %s: %s", copy,
                sqlite3_errstr(result));
}

/* If the file is damaged by itself and every match is accounted for, the log is its own, and what
 * only the file has was removed. Otherwise the log may have hidden the matches of another file. */
static gboolean may_be_mixture(const Salvage *both, const char *copy)
{
    g_autoptr(Database) alone = check_open(copy, OPEN_COPY);

    if (!alone->failure && check_read_stamp(alone) > both->stamp)
        return TRUE;
    check_everything(alone, NULL);
    return !alone->damage || both->count != count_traces(both);
}

static gboolean add_file_alone(Salvage *both, const Workdir *work, ProgressFunc progress,
                               GError **error)
{
    g_auto(Salvage) alone = {0};

    if (!salvage_file(&alone, work->copy, work->alone, progress, error))
        return FALSE;
    salvage_clear(&alone);
    database_number(both->to, "ATTACH ? AS alone", "s", work->alone);

    const gint64 is_newer = alone.stamp > both->stamp;
    database_write(both->to, finding_twins, "i", is_newer);
    database_run(both->to, merging);
    database_write(both->to,
                   "UPDATE main.summary SET (current, current_name) ="
                   " (SELECT current, current_name FROM alone.summary) WHERE ? OR current IS NULL",
                   "i", is_newer);
    store_add_checksums(both->to);
    database_run(both->to, summing_up);
    return database_commit(both->to, error);
}

static json_t *report(const Salvage *salvage, gboolean is_mixture, GError **error)
{
    Database *to = salvage->to;
    g_autoptr(Query) lost =
        database_query(to,
                       "SELECT name FROM traces WHERE id NOT IN (SELECT id FROM main.matches)"
                       " AND ifnull(name, '') NOT IN (SELECT name FROM main.matches)",
                       "");
    g_autoptr(json_t) names = json_array();
    const gint64 saved = database_number(to, "SELECT matches FROM main.summary", "");
    gint64 traces = 0;

    for (; database_step(to, lost); traces++)
        if (store_text_at(lost, 0))
            json_array_append_new(names, json_string(store_text_at(lost, 0)));
    if (!database_check(to, error))
        return NULL;
    return json_pack("{sI sI sb sO}", "saved", (json_int_t)saved, "lost",
                     (json_int_t)MAX(MAX(salvage->count, 0) - saved, traces), "lost_is_exact",
                     salvage->count >= 0 && !is_mixture, "lost_matches", names);
}

json_t *salvage(const char *store, const Workdir *work, ProgressFunc progress, GError **error)
{
    const gboolean has_log = files_has_log(store);
    g_auto(Salvage) both = {0};

    if (!files_copy_with_log(store, work->copy, progress, error) ||
        (has_log && !force_log_in(work->copy, error)) ||
        !salvage_file(&both, work->copy, work->saved, progress, error) ||
        (has_log && !files_copy(store, work->copy, progress, error)))
        return NULL;

    const gint64 saved = store_count(both.to);
    if (has_log && may_be_mixture(&both, work->copy) &&
        !add_file_alone(&both, work, progress, error))
        return NULL;
    return report(&both, store_count(both.to) != saved, error);
}
