/* A connection to SQLite, and the transaction that changes gather in.
 *
 * Nothing here returns an error. The first failure is kept until the next commit or rollback, and
 * later writes do nothing, so a caller checks once, at the end. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

#define REPAIR_ADVICE "`gamectl repair` saves what can still be read"

enum {
    APPLICATION_ID = 0x67616d64, /* "gamd" */
    STORE_VERSION = 2,
    STORE_PAGE_SIZE = 1024, /* a commit logs whole pages, so small ones are quicker */
};

/* What a transaction does, as far as that bears on the room it needs. */
typedef enum {
    CHANGE_UPDATES,
    CHANGE_ADDS,
    CHANGE_REMOVES,
} Change;

typedef struct {
    char *path;
    sqlite3 *sqlite; /* NULL if the file is too damaged to be read */
    int version;     /* of the store's format; 0 until it has been checked */
    GHashTable *statements;
    gint64 page_size; /* 0 until database_size() has asked */
    gboolean is_writing;
    Change change;       /* set by whoever writes, until the commit */
    char *failure;       /* the first since the last commit */
    char *damage;        /* what is corrupt; once that is known, nothing more is written */
    gboolean is_foreign; /* the failure is that another program or a later release made it */

    /* Set for the daemon's store. The first may fail the commit; the second runs either way. */
    void (*before_commit)(gpointer owner);
    void (*after_commit)(gpointer owner, gboolean has_committed);
    gpointer owner;
} Database;

typedef enum {
    OPEN_STORE, /* locked against everybody else */
    OPEN_COPY,  /* nobody else knows of it, so it takes no locks, which a share may not have */
    OPEN_ALONE, /* to read the file as if it had no log */
} OpenMode;

/* How far a slice of long work has come. */
typedef enum {
    STEP_DONE,
    STEP_MORE,
    STEP_FAILED,
} Step;

/* Opens a file that exists, and reads nothing yet. */
Database *database_open(const char *path, OpenMode mode);

/* Makes an empty store in a new file, or in ":memory:". It is to be thrown away after a failure,
 * since it has no log and never waits for the disk. */
Database *database_create(const char *path);

/* Likewise in memory, with the tables of that version of the format. */
Database *database_create_model(int version);

/* Gives a store of version 1 the columns of the present one, with nothing in them yet. */
void database_add_columns(Database *database);

/* An empty log is deleted. Any other stays as it is, and so does the file. */
void database_close(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_close)

/* Closes the connection alone. Every later use fails. */
void database_disconnect(Database *database);

/* A statement with its parameters bound, reset when it goes out of scope. NULL stands for one that
 * could not be made, and is harmless to use. */
typedef sqlite3_stmt Query;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, sqlite3_reset)

/* `sql` is a literal: its address is the key to the cache. `types` has a letter for each argument:
 * i for a gint64, s for a string or NULL, b for a pointer and a gsize. They are not copied. */
Query *database_query(Database *database, const char *sql, const char *types, ...);

/* Whether there is another row. A failure ends the rows. */
gboolean database_step(Database *database, Query *query);

/* Runs a query, and returns the first column of its first row, or 0. */
gint64 database_number(Database *database, const char *sql, const char *types, ...);

/* In bytes, with what is still in the log. */
gint64 database_size(Database *database);

/* Runs statements as they are, in a transaction only if one is open. */
void database_run(Database *database, const char *script);

/* Opens the transaction if need be. Returns whether it may be written to. */
gboolean database_begin(Database *database);

/* Runs a statement in the transaction. After a failure SQLite may have rolled back, and the
 * statement would commit by itself; so it is then not run. */
void database_write(Database *database, const char *sql, const char *types, ...);

/* Likewise, for a statement that the caller has bound. Resets it. */
void database_write_query(Database *database, Query *query);

void database_note_failure(Database *database, const char *message);

/* For what a caller finds wrong with the file. After a failure to read it, that is no damage. */
void database_note_damage(Database *database, const char *what);

/* The damage and what to do about it, or NULL. */
char *database_describe_damage(const Database *database);

/* A `storage` error if anything has failed since the last commit. */
gboolean database_check(const Database *database, GError **error);

gboolean database_is_pending(const Database *database);

/* Commits, or rolls back if anything has failed. Either way the next transaction starts afresh. */
gboolean database_commit(Database *database, GError **error);
void database_roll_back(Database *database);
