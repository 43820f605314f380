#include "internal.h"

#include "common/failure.h"

#include <errno.h>

void database_note_failure(Database *database, const char *message)
{
    if (!database->failure)
        database->failure = g_strdup(message);
}

void database_note_damage(Database *database, const char *what)
{
    if (!database->damage) {
        database->fault = g_strdup(what);
        database->damage = g_strdup_printf("it is damaged (%s); " REPAIR_ADVICE, what);
    }
    database_note_failure(database, database->damage);
}

const char *database_damage(const Database *database)
{
    return database->damage;
}

void database_note_error(Database *database)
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

void database_run_script(Database *database, const char *sql)
{
    if (!database->failure && sqlite3_exec(database->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
        database_note_error(database);
}

static Query *bind_query(Database *database, const char *sql, const char *types, va_list arguments)
{
    Query *query = g_hash_table_lookup(database->statements, sql);

    if (!database->sqlite) {
        database_note_failure(database, database->damage ? database->damage : "it is closed");
        return NULL;
    }
    if (!query) {
        if (sqlite3_prepare_v3(database->sqlite, sql, -1, SQLITE_PREPARE_PERSISTENT, &query,
                               NULL) != SQLITE_OK) {
            /* The statements are sound, so the file lacks a table or a column. */
            if (sqlite3_errcode(database->sqlite) == SQLITE_ERROR)
                database_note_damage(database, sqlite3_errmsg(database->sqlite));
            database_note_error(database);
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
        database_note_error(database);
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

gboolean database_begin(Database *database)
{
    if (database->damage)
        database_note_failure(database, database->damage);
    if (!database->failure && !database->writing)
        run(database, "BEGIN");
    database->writing = TRUE;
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

gboolean database_changed_a_row(const Database *database)
{
    return !database->failure && sqlite3_changes(database->sqlite) > 0;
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

void database_roll_back(Database *database)
{
    if (database->sqlite && !sqlite3_get_autocommit(database->sqlite))
        run(database, "ROLLBACK");
    database->writing = FALSE;
    g_clear_pointer(&database->failure, g_free);
}

gboolean database_commit(Database *database, GError **error)
{
    const gboolean is_logged = database->file && database->writing;

    if (is_logged && !database->failure)
        checkpoint_before_commit(database);
    if (database->writing && !database->failure)
        run(database, "COMMIT");

    const gboolean committed = database_check(database, error);
    database_roll_back(database);
    if (is_logged)
        checkpoint_after_commit(database, committed);
    if (database->after_commit)
        database->after_commit(database->after_commit_data);
    return committed;
}

GHashTable *database_follow_changes(Database *database)
{
    GHashTable *changes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);

    database->followers = g_slist_prepend(database->followers, changes);
    return changes;
}

void database_unfollow_changes(Database *database, GHashTable *changes)
{
    database->followers = g_slist_remove(database->followers, changes);
    g_hash_table_unref(changes);
}

void database_note_change(Database *database, gint64 id, gsize chunk)
{
    gpointer first = NULL;

    for (const GSList *link = database->followers; link; link = link->next)
        if (!g_hash_table_lookup_extended(link->data, &id, NULL, &first) ||
            chunk < GPOINTER_TO_SIZE(first))
            g_hash_table_insert(link->data, g_memdup2(&id, sizeof id), GSIZE_TO_POINTER(chunk));
}
