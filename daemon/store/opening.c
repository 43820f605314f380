/* Opening and closing a database: its tables, and the checks at the start. */
#include "internal.h"
#include "vfs.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* Larger stores are not read through at the start, which must not slow down as they grow. */
#define LARGEST_CHECKED_STORE (4 * MIB)

/* Entry n takes a store from version n to n + 1. Add to the list; never change an entry. */
static const char *const migrations[] = {
    /* A move rewrites only its match's row, which is kept small so that many share a page. The
     * moves are one text, cut into whole chunks and a tail. */
    "CREATE TABLE matches (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, game TEXT NOT NULL,"
    "  status INTEGER NOT NULL, turn INTEGER NOT NULL, score INTEGER NOT NULL,"
    "  updated INTEGER NOT NULL, tail BLOB NOT NULL);"
    "CREATE TABLE chunks (match INTEGER, number INTEGER, moves BLOB NOT NULL,"
    "  PRIMARY KEY (match, number)) WITHOUT ROWID;"
    "CREATE TABLE setups (match INTEGER PRIMARY KEY, rules INTEGER NOT NULL,"
    "  seed INTEGER NOT NULL, options TEXT NOT NULL, map TEXT);"
    "CREATE TABLE summary (last_id INTEGER NOT NULL, matches INTEGER NOT NULL, current INTEGER);"
    "INSERT INTO summary VALUES (0, 0, NULL);",
};
G_STATIC_ASSERT(G_N_ELEMENTS(migrations) == STORE_VERSION);

static gint64 ask_number(Database *database, const char *sql)
{
    return database_number(database, database_query(database, sql, ""));
}

static void migrate(Database *database)
{
    for (gint64 version = ask_number(database, "PRAGMA user_version");
         version >= 0 && version < STORE_VERSION; version++) {
        g_autofree char *script =
            g_strdup_printf("%s PRAGMA application_id = %d; PRAGMA user_version = %d",
                            migrations[version], APPLICATION_ID, (int)version + 1);

        database_begin(database);
        database_run_script(database, script);
    }
    if (!database->failure && database->writing) {
        g_autoptr(GError) error = NULL;

        if (!database_commit(database, &error))
            database_note_failure(database, error->message);
    }
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

static Database *database_new(const char *path)
{
    Database *database = g_new0(Database, 1);

    /* Statistics cost a mutex for every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    database->path = g_strdup(path);
    database->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    return database;
}

/* Exclusive: the log then needs no shared memory file, and a commit takes no locks. Deleted rows
 * are wiped, or a repair might bring them back. */
static void connect_sqlite(Database *database)
{
    if (sqlite3_open_v2(database->path, &database->sqlite,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, vfs_name()) != SQLITE_OK)
        database_note_error(database);
    database_run_script(database, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY;"
                                  "PRAGMA secure_delete = ON");
}

/* Unless the log is empty it stays, and with it a file that is refused stays as it was. */
static void disconnect_sqlite(Database *database)
{
    g_hash_table_remove_all(database->statements);
    if (database->sqlite && database->file)
        sqlite3_db_config(
            database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
            database->has_unfolded_log || storefile_state(database->file) != FILE_IN_PLACE, NULL);
    sqlite3_close(g_steal_pointer(&database->sqlite));
}

Database *database_open_scratch(const char *path)
{
    Database *database = database_new(path);
    g_autofree char *settings = g_strdup_printf(
        "PRAGMA page_size = %d; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF",
        STORE_PAGE_SIZE);

    connect_sqlite(database);
    database_run_script(database, settings);
    if (!database->failure)
        migrate(database);
    return database;
}

/* By way of a draft, since a kill must not leave an empty file. */
static gboolean create_if_missing(const char *path, GError **error)
{
    guint place = 0;

    if (access(path, F_OK) == 0 || errno != ENOENT)
        return TRUE;
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return fail(error, FAILURE_STORAGE, "cannot use the store %s: it is a broken link", path);

    g_autoptr(Draft) draft = draft_new(path, &place, 0);
    if (!draft)
        return disk_fail(error, "make the store", path);

    g_autoptr(Database) empty = database_open_scratch(draft->path);
    return database_check(empty, error) && draft_adopt(draft, error) && draft_settle(path, error);
}

static void inspect(Database *database)
{
    if (ask_number(database, "SELECT count(*) FROM summary WHERE NOT EXISTS "
                             "(SELECT 1 FROM matches, chunks, setups WHERE 0)") != 1 &&
        !database->failure)
        database_note_damage(database, "its summary is missing");
    if (database->failure ||
        ask_number(database, "PRAGMA page_count") * ask_number(database, "PRAGMA page_size") >
            (gint64)LARGEST_CHECKED_STORE)
        return;

    g_autoptr(Query) query = database_query(database, "PRAGMA quick_check(1)", "");
    if (database_step(database, query) &&
        g_strcmp0((const char *)sqlite3_column_text(query, 0), "ok"))
        database_note_damage(database, "SQLite's quick check fails");
}

/* A backup has no log. To give it one changes a single page, for which a journal is needless, and
 * on a full disk impossible. */
static void start_logging(Database *database)
{
    g_autoptr(Query) mode = database_query(database, "PRAGMA journal_mode", "");
    const gboolean has_log = database_step(database, mode) &&
                             g_strcmp0((const char *)sqlite3_column_text(mode, 0), "wal") == 0;

    sqlite3_reset(mode);
    if (!has_log && storefile_begin_change(database->file)) {
        database_run_script(database, "PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;"
                                      "PRAGMA journal_mode = WAL");
        storefile_end_change(database->file);
        database->was_written = TRUE;
    }
    database_run_script(database, database->sync ? "PRAGMA synchronous = FULL"
                                                 : "PRAGMA synchronous = NORMAL");
    if (!database->failure)
        checkpoint_start(database);
}

static gboolean open_file(Database *database, gboolean is_trusted, GError **error)
{
    g_autofree char *why = NULL;

    if (!draft_settle(database->path, error) || !create_if_missing(database->path, error) ||
        !storefile_open(database->file, error))
        return FALSE;
    database->has_unfolded_log = storefile_had_log(database->file);

    const Verdict verdict = storefile_verdict(database->file, &why);
    if (verdict == VERDICT_NOT_OURS)
        return fail(error, FAILURE_STORAGE, "cannot use the store %s: %s%s", database->path, why,
                    g_str_has_suffix(why, "database") ? "; move it away" : "");
    if (verdict == VERDICT_DAMAGED)
        database_note_damage(database, why);
    else
        connect_sqlite(database);
    if (!database->failure && !is_trusted)
        inspect(database);
    if (!database->failure)
        start_logging(database);
    if (!database->failure)
        migrate(database);
    if (!database->failure)
        storefile_watch_log(database->file);
    if (!database->damage)
        return database_check(database, error);
    database_roll_back(database);
    disconnect_sqlite(database);
    return TRUE;
}

Database *database_open(const char *path, gboolean sync, GError **error)
{
    if (g_str_equal(path, ":memory:"))
        return database_open_scratch(path);

    g_autofree char *target = disk_follow_link(path);
    Database *database = database_new(target);
    database->sync = sync;
    database->file = storefile_new(path, target);
    if (!open_file(database, FALSE, error))
        g_clear_pointer(&database, database_close);
    return database;
}

gboolean database_adopt(Database *database, Draft *draft, GError **error)
{
    g_autofree char *log_path = wal_path(database->path);
    g_autoptr(GError) failure = NULL;

    if (!database_check_place(database, error) || !draft_adopt(draft, error))
        return FALSE;
    database->has_unfolded_log = TRUE;
    disconnect_sqlite(database);
    unlink(log_path);
    if (!open_file(database, TRUE, &failure)) {
        g_warning("%s", failure->message);
        database_roll_back(database);
        disconnect_sqlite(database);
        database->is_lost = TRUE;
    }
    database->commits++;
    if (database->after_commit)
        database->after_commit(database->after_commit_data);
    return TRUE;
}

void database_close(Database *database)
{
    database_roll_back(database);
    if (database->file)
        checkpoint_finish(database);
    disconnect_sqlite(database);
    g_clear_pointer(&database->file, storefile_free);
    g_hash_table_unref(database->statements);
    g_free(database->fault);
    g_free(database->damage);
    g_free(database->path);
    g_free(database);
}
