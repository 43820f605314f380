/* The SQLite file: opening it safely, its schema, and the transaction that changes gather in. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

typedef struct Database Database;

/* With `sync`, a commit waits for the disk. A newer, foreign or damaged file is left untouched. */
Database *database_open(const char *path, gboolean sync, GError **error);
void database_close(Database *database);

/* A statement with its parameters bound, reset when it goes out of scope. NULL stands for one that
 * could not be made, and is harmless to use. */
typedef sqlite3_stmt Query;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, sqlite3_reset)

/* `sql` is a literal: its address is the key to the cache. `types` has a letter for each argument:
 * i for a gint64, s for a string or NULL, b for a pointer and a gsize. They are not copied. */
Query *database_query(Database *database, const char *sql, const char *types, ...);

/* Whether there is another row. An error ends the rows, and is kept for database_check(). */
gboolean database_step(Database *database, Query *query);

/* The first column of the first row, or 0. Resets the query. */
gint64 database_number(Database *database, Query *query);

/* Runs a statement in the open transaction, opening one if need be. After an error it does nothing
 * until database_commit(): SQLite may have rolled back, and the statement would commit by itself.
 */
void database_write(Database *database, const char *sql, const char *types, ...);

/* Reports what a caller found wrong with the rows, like an error of SQLite's. */
void database_note_damage(Database *database, const char *what);

/* A `storage` error if anything has failed since the last commit. */
gboolean database_check(const Database *database, GError **error);

gboolean database_is_pending(const Database *database);

/* Commits, or rolls back if anything has failed. Either way the next transaction starts afresh. */
gboolean database_commit(Database *database, GError **error);
