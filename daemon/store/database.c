#include "database.h"

#include "common/failure.h"
#include "common/protocol.h"

#include <errno.h>

enum {
    APPLICATION_ID = 0x67616d64, /* "gamd" */
};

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

struct Database {
    char *path;
    sqlite3 *sqlite;
    GHashTable *statements;
    gboolean writing;
    char *failure; /* the first since the last commit */
    char *damage;  /* once found, nothing more is written */
};

static void note_damage_once(Database *database, const char *what)
{
    if (database->damage)
        return;
    database->damage =
        g_strdup_printf("it is damaged (%s); restore a backup, or move it away", what);
    sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
}

void database_note_damage(Database *database, const char *what)
{
    note_damage_once(database, what);
    if (!database->failure)
        database->failure = g_strdup(database->damage);
}

static void note_failure(Database *database)
{
    const int code = sqlite3_errcode(database->sqlite);
    const int cause = code == SQLITE_IOERR ? errno : 0;
    const char *message = sqlite3_errmsg(database->sqlite);

    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        database_note_damage(database, message);
    else if (!database->failure)
        database->failure =
            cause ? g_strdup_printf("%s (%s)", message, g_strerror(cause)) : g_strdup(message);
}

static void finalize(gpointer statement)
{
    sqlite3_finalize(statement);
}

static Query *bind_query(Database *database, const char *sql, const char *types, va_list arguments)
{
    Query *query = g_hash_table_lookup(database->statements, sql);

    if (!query) {
        if (sqlite3_prepare_v3(database->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &query,
                               NULL) != SQLITE_OK) {
            note_failure(database);
            return NULL;
        }
        g_hash_table_insert(database->statements, (gpointer)sql, query);
    }
    for (int i = 0; types[i]; i++) {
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
        note_failure(database);
    return result == SQLITE_ROW;
}

gint64 database_number(Database *database, Query *query)
{
    g_autoptr(Query) owned = query;

    return database_step(database, owned) ? sqlite3_column_int64(owned, 0) : 0;
}

static void run(Database *database, const char *sql)
{
    g_autoptr(Query) query = database_query(database, sql, "");

    database_step(database, query);
}

void database_write(Database *database, const char *sql, const char *types, ...)
{
    va_list arguments;

    if (database->damage)
        database_note_damage(database, "");
    if (!database->failure && !database->writing)
        run(database, "BEGIN");
    database->writing = TRUE;
    if (database->failure)
        return;

    va_start(arguments, types);
    g_autoptr(Query) query = bind_query(database, sql, types, arguments);
    va_end(arguments);
    database_step(database, query);
}

gboolean database_check(const Database *database, GError **error)
{
    if (database->failure)
        return fail(error, FAILURE_STORAGE, "cannot use the store %s: %s", database->path,
                    database->failure);
    return TRUE;
}

gboolean database_is_pending(const Database *database)
{
    return database->writing || database->failure;
}

gboolean database_commit(Database *database, GError **error)
{
    if (database->writing && !database->failure)
        run(database, "COMMIT");

    const gboolean committed = database_check(database, error);
    if (!committed && !sqlite3_get_autocommit(database->sqlite))
        run(database, "ROLLBACK");
    /* Often it is only the log that has no room, and emptying it into the store makes some. */
    if (!committed && !database->damage)
        sqlite3_wal_checkpoint_v2(database->sqlite, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    database->writing = FALSE;
    g_clear_pointer(&database->failure, g_free);
    return committed;
}

/* Opening */

static void run_script(Database *database, const char *sql)
{
    if (!database->failure && sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        note_failure(database);
}

static gint64 ask_number(Database *database, const char *sql)
{
    return database_number(database, database_query(database, sql, ""));
}

static void check_pages(Database *database)
{
    const gint64 pages = ask_number(database, "PRAGMA page_count");

    if (pages * ask_number(database, "PRAGMA page_size") > (gint64)LARGEST_CHECKED_STORE)
        return;

    g_autoptr(Query) query = database_query(database, "PRAGMA quick_check(1)", "");
    if (database_step(database, query) &&
        g_strcmp0((const char *)sqlite3_column_text(query, 0), "ok"))
        database_note_damage(database, "SQLite's quick check fails");
}

/* Only reads. Returns the schema's version, which is 0 for an empty file. */
static gint64 inspect(Database *database)
{
    const gint64 version = ask_number(database, "PRAGMA user_version");
    const gboolean is_empty = ask_number(database, "SELECT count(*) FROM sqlite_master") == 0;
    const gboolean is_ours = ask_number(database, "PRAGMA application_id") == APPLICATION_ID;

    if (database->failure || (is_empty && version == 0))
        return 0;
    if (version > (gint64)G_N_ELEMENTS(migrations))
        database->failure = g_strdup_printf("it is of version %" G_GINT64_FORMAT
                                            ", newer than this gamed's %zu; upgrade gamed",
                                            version, G_N_ELEMENTS(migrations));
    else if (!is_ours || version < 1)
        database->failure = g_strdup("it is another program's database; move it away");
    else if (ask_number(database, "SELECT count(*) FROM summary WHERE NOT EXISTS "
                                  "(SELECT 1 FROM matches, chunks, setups WHERE 0)") != 1)
        database_note_damage(database, "a table is missing");
    else
        check_pages(database);
    return version;
}

static void migrate(Database *database, gint64 version)
{
    for (; version < (gint64)G_N_ELEMENTS(migrations); version++) {
        g_autofree char *script = g_strdup_printf(
            "BEGIN; %s PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
            migrations[version], APPLICATION_ID, (int)version + 1);

        run_script(database, script);
    }
}

Database *database_open(const char *path, gboolean sync, GError **error)
{
    g_autofree char *log_path = g_strconcat(path, "-wal", NULL);
    const gboolean has_log = g_file_test(log_path, G_FILE_TEST_EXISTS);
    Database *database = g_new0(Database, 1);

    /* Statistics cost a mutex for every allocation. */
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    database->path = g_strdup(path);
    database->statements = g_hash_table_new_full(NULL, NULL, NULL, finalize);
    if (sqlite3_open_v2(path, &database->sqlite,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK)
        note_failure(database);

    /* Exclusive: the log then needs no shared memory file, and a commit takes no locks. */
    run_script(database, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY");
    const gint64 version = database->failure ? 0 : inspect(database);
    /* A commit logs whole pages, so small ones are quicker. Emptying the log waits for the disk. */
    run_script(
        database,
        "PRAGMA page_size = 1024; PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 8192");
    run_script(database, sync ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
    migrate(database, version);

    if (!database_check(database, error)) {
        /* Closing must not fold a crashed daemon's log into a file that is being refused. */
        sqlite3_db_config(database->sqlite, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, has_log, NULL);
        g_clear_pointer(&database, database_close);
    }
    return database;
}

void database_close(Database *database)
{
    g_hash_table_unref(database->statements);
    sqlite3_close(database->sqlite);
    g_free(database->failure);
    g_free(database->damage);
    g_free(database->path);
    g_free(database);
}
