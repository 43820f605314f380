#include "database.h"

#include "files.h"

#include "common/failure.h"

#include <errno.h>
#include <string.h>

/* A move rewrites only its match's row, which is kept small so that many share a page. The moves
 * are one text, cut into whole chunks and a tail. check.c compares a store with this very text. */
static const char schema[] =
    "CREATE TABLE matches (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, game TEXT NOT NULL,"
    "  status INTEGER NOT NULL, turn INTEGER NOT NULL, score INTEGER NOT NULL,"
    "  updated INTEGER NOT NULL, tail BLOB NOT NULL);"
    "CREATE TABLE chunks (match INTEGER, number INTEGER, moves BLOB NOT NULL,"
    "  PRIMARY KEY (match, number)) WITHOUT ROWID;"
    "CREATE TABLE setups (match INTEGER PRIMARY KEY, rules INTEGER NOT NULL,"
    "  seed INTEGER NOT NULL, options TEXT NOT NULL, map TEXT);"
    "CREATE TABLE summary (last_id INTEGER NOT NULL, matches INTEGER NOT NULL, current INTEGER);"
    "INSERT INTO summary VALUES (0, 0, NULL);";

/* The schema above is version 1. A new store is made by the same steps as an upgraded one. store.h
 * explains the checksums, and check.h the stamps. */
static const char version_2[] =
    "ALTER TABLE matches ADD aids INTEGER;"
    "ALTER TABLE matches ADD contents_sum INTEGER;"
    "ALTER TABLE matches ADD row_sum INTEGER;"
    "ALTER TABLE summary ADD current_name TEXT;"
    "ALTER TABLE summary ADD stamp INTEGER DEFAULT 0;"
    "ALTER TABLE summary ADD log_start INTEGER DEFAULT 0;"
    "ALTER TABLE summary ADD log_base INTEGER DEFAULT 0;"
    "CREATE INDEX gamed_unfinished ON matches (game, updated) WHERE status = 0;"
    "PRAGMA user_version = 2";

/* Failures */

void database_note_failure(Database *database, const char *message)
{
    if (!database->failure)
        database->failure = g_strdup(message);
}

/* SQLite reports a failed read as corruption, but keeps the errno. An errno that comes from a limit
 * on writing is ignored. */
static int find_read_error(const Database *database)
{
    sqlite3_file *log = NULL;
    int cause = 0;

    if (!database->sqlite)
        return 0;
    sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    sqlite3_file_control(database->sqlite, "main", SQLITE_FCNTL_JOURNAL_POINTER, &log);
    if (cause == 0 && log && log->pMethods)
        log->pMethods->xFileControl(log, SQLITE_FCNTL_LAST_ERRNO, &cause);
    return cause == EFBIG || cause == EDQUOT ? 0 : cause;
}

void database_note_damage(Database *database, const char *what)
{
    const int cause = find_read_error(database);

    if (cause != 0)
        database_note_failure(database, g_strerror(cause));
    if (database->failure)
        return;
    if (!database->damage)
        database->damage = g_utf8_make_valid(what, -1);
    database->failure = database_describe_damage(database);
}

char *database_describe_damage(const Database *database)
{
    return database->damage
               ? g_strdup_printf("it is damaged (%s); " REPAIR_ADVICE, database->damage)
               : NULL;
}

static void note_error(Database *database)
{
    const char *cause = g_strerror(errno);
    const int code = sqlite3_errcode(database->sqlite);
    const char *message = sqlite3_errmsg(database->sqlite);

    if (database->failure)
        return;
    if (code == SQLITE_CORRUPT)
        database_note_damage(database, message);
    else if (code == SQLITE_NOTADB)
        database_note_damage(database, "it does not begin as a store does");
    else if (code == SQLITE_BUSY)
        database_note_failure(database, "it is locked by another program, or another gamed");
    else if (sqlite3_extended_errcode(database->sqlite) == SQLITE_IOERR_FSYNC)
        database->failure = g_strdup_printf(
            "the sync failed (%s); the change is taken back, but may come back after a crash",
            cause);
    else if (code == SQLITE_IOERR || code == SQLITE_CANTOPEN)
        database->failure = g_strdup_printf("%s (%s)", message, cause);
    else
        database_note_failure(database, message);
}

gboolean database_check(const Database *database, GError **error)
{
    if (database->failure)
        return fail(error, FAILURE_STORAGE, "cannot use the store %s: %s", database->path,
                    database->failure);
    return TRUE;
}

/* Opening and closing */

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

/* With exclusive locking, the log needs no shared memory file and a commit takes no locks. Deleted
 * rows are wiped, or a repair might bring them back. */
Database *database_open(const char *path, OpenMode mode)
{
    g_autofree char *escaped = g_uri_escape_string(path, NULL, FALSE);
    g_autofree char *uri =
        g_strconcat("file:", escaped, mode == OPEN_ALONE ? "?immutable=1" : "", NULL);
    Database *database = g_new0(Database, 1);

    database->path = g_strdup(path);
    database->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    /* Statistics cost a mutex for every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    if (sqlite3_open_v2(uri, &database->sqlite,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI,
                        mode == OPEN_COPY ? "unix-none" : NULL) != SQLITE_OK) {
        note_error(database);
        database_disconnect(database);
        return database;
    }
    sqlite3_busy_timeout(database->sqlite, LOCK_MILLISECONDS);
    database_run(database, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY;"
                           "PRAGMA secure_delete = ON");
    return database;
}

static Database *create(const char *path, int version)
{
    Database *database = database_open(path, OPEN_COPY);
    g_autofree char *script = g_strdup_printf(
        "PRAGMA page_size = %d; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
        "BEGIN; %s PRAGMA application_id = %d; %s; COMMIT",
        STORE_PAGE_SIZE, schema, APPLICATION_ID, version > 1 ? version_2 : "");

    database_run(database, script);
    database->version = version;
    return database;
}

Database *database_create(const char *path)
{
    return create(path, STORE_VERSION);
}

Database *database_create_model(int version)
{
    return create(":memory:", version);
}

void database_add_columns(Database *database)
{
    if (database_begin(database))
        database_run(database, version_2);
    database->version = STORE_VERSION;
}

/* Left to itself, SQLite would checkpoint the log into whatever file is there. */
void database_disconnect(Database *database)
{
    g_autofree char *log = files_log_path(database->path);

    g_hash_table_remove_all(database->statements);
    if (database->sqlite)
        sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, files_size(log) != 0,
                          NULL);
    sqlite3_close(g_steal_pointer(&database->sqlite));
}

void database_close(Database *database)
{
    database_roll_back(database);
    database_disconnect(database);
    g_hash_table_unref(database->statements);
    g_free(database->damage);
    g_free(database->path);
    g_free(database);
}

/* Statements */

static Query *prepare(Database *database, const char *sql)
{
    Query *query = g_hash_table_lookup(database->statements, sql);

    if (query)
        return query;
    if (!database->sqlite) {
        database_note_damage(database, "it is closed");
    } else if (sqlite3_prepare_v3(database->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &query,
                                  NULL) == SQLITE_OK) {
        g_hash_table_insert(database->statements, (gpointer)sql, query);
    } else {
        /* Our SQL is valid, so an error means damage, unless a user's index needs a collation or a
         * function that only their `sqlite3` has. */
        const char *message = sqlite3_errmsg(database->sqlite);

        if (sqlite3_errcode(database->sqlite) == SQLITE_ERROR && !strstr(message, "collation") &&
            !strstr(message, "function"))
            database_note_damage(database, message);
        note_error(database);
    }
    return query;
}

static Query *bind_query(Database *database, const char *sql, const char *types, va_list arguments)
{
    Query *query = prepare(database, sql);

    for (int i = 0; query && types[i]; i++) {
        if (types[i] == 'i') {
            sqlite3_bind_int64(query, i + 1, va_arg(arguments, gint64));
        } else if (types[i] == 's') {
            sqlite3_bind_text(query, i + 1, va_arg(arguments, const char *), -1, SQLITE_STATIC);
        } else {
            const char *bytes = va_arg(arguments, const char *);
            sqlite3_bind_blob64(query, i + 1, bytes, va_arg(arguments, gsize), SQLITE_STATIC);
        }
    }
    return query;
}

Query *database_query(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;

    va_start(arguments, types);
    Query *query = bind_query(database, sql, types, arguments);
    va_end(arguments);
    return query;
}

gboolean database_step(Database *database, Query *query)
{
    const int result = query ? sqlite3_step(query) : SQLITE_DONE;

    if (result != SQLITE_ROW && result != SQLITE_DONE)
        note_error(database);
    return result == SQLITE_ROW;
}

gint64 database_number(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;

    va_start(arguments, types);
    g_autoptr(Query) query = bind_query(database, sql, types, arguments);
    va_end(arguments);
    return database_step(database, query) ? sqlite3_column_int64(query, 0) : 0;
}

gint64 database_size(Database *database)
{
    if (database->page_size == 0 && database_number(database, "PRAGMA page_count", "") > 0)
        database->page_size = database_number(database, "PRAGMA page_size", "");
    return database_number(database, "PRAGMA page_count", "") * database->page_size;
}

void database_run(Database *database, const char *script)
{
    if (!database->failure && sqlite3_exec(database->sqlite, script, NULL, NULL, NULL) != SQLITE_OK)
        note_error(database);
}

/* The transaction */

gboolean database_begin(Database *database)
{
    if (database->damage)
        database_note_damage(database, database->damage);
    if (!database->failure && !database->is_writing)
        database_number(database, "BEGIN", "");
    database->is_writing = TRUE;
    return !database->failure;
}

void database_write_query(Database *database, Query *query)
{
    if (database_begin(database))
        database_step(database, query);
    sqlite3_reset(query);
}

void database_write(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;

    va_start(arguments, types);
    database_write_query(database, bind_query(database, sql, types, arguments));
    va_end(arguments);
}

gboolean database_is_pending(const Database *database)
{
    return database->is_writing || database->failure;
}

void database_roll_back(Database *database)
{
    if (database->sqlite && !sqlite3_get_autocommit(database->sqlite))
        database_number(database, "ROLLBACK", "");
    database->is_writing = FALSE;
    g_clear_pointer(&database->failure, g_free);
}

gboolean database_commit(Database *database, GError **error)
{
    const gboolean is_writing = database->is_writing;

    if (is_writing && !database->failure && database->before_commit)
        database->before_commit(database->owner);
    if (is_writing && !database->failure)
        database_number(database, "COMMIT", "");

    const gboolean has_committed = database_check(database, error);
    database_roll_back(database);
    if (database->after_commit && (is_writing || !has_committed))
        database->after_commit(database->owner, has_committed);
    database->change = CHANGE_UPDATES;
    return has_committed;
}
