/* A connection to SQLite, and the transaction that changes gather in. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

typedef struct Database Database;

/* How far a slice of long work has come. */
typedef enum {
    STEP_DONE,
    STEP_MORE,
    STEP_FAILED,
} Step;

/* The daemon's store, which is made if it is missing. With `sync`, a commit waits for the disk.
 * A newer or foreign file is refused. A damaged one opens, but every use of it fails. */
Database *database_open(const char *path, gboolean sync, GError **error);

/* A file that nobody else uses, and that is thrown away after a failure: it has no log, and never
 * waits for the disk. An empty one gets the tables. A failure is kept for database_check(). */
Database *database_open_scratch(const char *path);

void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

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

/* Likewise, for a statement that the caller has bound. Resets it. */
void database_write_query(Database *database, Query *query);

/* Whether the last statement changed a row. */
gboolean database_changed_a_row(const Database *database);

/* Reports what a caller found wrong with the rows, like an error of SQLite's. */
void database_note_damage(Database *database, const char *what);

/* What is wrong with the file, and what to do about it; NULL while no damage is known. */
const char *database_damage(const Database *database);

/* A `storage` error if anything has failed since the last commit. */
gboolean database_check(const Database *database, GError **error);

gboolean database_is_pending(const Database *database);

/* Commits, or rolls back if anything has failed. Either way the next transaction starts afresh. */
gboolean database_commit(Database *database, GError **error);
void database_roll_back(Database *database);

/* Long work that reads the store in slices follows what changes between them. The table maps each
 * changed match's id (a gint64 *) to the first of its chunks that changed (GSIZE_TO_POINTER). */
GHashTable *database_follow_changes(Database *database);
void database_unfollow_changes(Database *database, GHashTable *changes);
void database_note_change(Database *database, gint64 id, gsize chunk);
