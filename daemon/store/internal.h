/* What the files that make up a Database share. Nothing outside this folder includes it. */
#pragma once

#include "database.h"
#include "draft.h"
#include "storefile.h"

#define REPAIR_ADVICE "`gamectl repair` saves what can still be read"

struct Database {
    char *path;
    sqlite3 *sqlite; /* NULL if the file was found damaged at the start */
    GHashTable *statements;
    gboolean writing;
    char *failure;     /* the first since the last commit */
    char *fault;       /* what is damaged; once that is known, nothing more is written */
    char *damage;      /* the same as a message */
    GSList *followers; /* of changes */
    GSList *removals;

    /* The rest is for the daemon's store alone. */
    StoreFile *file;
    gboolean sync;
    gboolean is_lost;      /* its file could not be opened again */
    gboolean is_rewriting; /* there is one draft at a time */
    guint64 commits;
    void (*after_commit)(gpointer data); /* also after a failed one */
    gpointer after_commit_data;

    gboolean has_unfolded_log; /* with commits that the file lacks */
    gboolean needs_stamp;      /* the next commit begins a new log */
    gboolean was_written;      /* by this daemon */
    int frames;                /* in the log */
    int started_frames;        /* those of them that are on their way to the disk */
    gboolean is_checkpoint_due;
};

/* database.c */
void database_note_failure(Database *database, const char *message);
void database_note_error(Database *database); /* SQLite's latest */
gboolean database_begin(Database *database);
void database_run_script(Database *database, const char *sql);

/* opening.c: makes the draft the store. If that fails, the old one stays as it was. */
gboolean database_adopt(Database *database, Draft *draft, GError **error);

/* checkpoint.c */
gboolean database_check_place(Database *database, GError **error);
void checkpoint_start(Database *database);
void checkpoint_before_commit(Database *database);
void checkpoint_after_commit(Database *database, gboolean committed);
void checkpoint_finish(Database *database);

/* Folds the log into the file. Returns whether the file is then complete. */
gboolean checkpoint_now(Database *database);

/* Whether a checkpoint had better wait for a backup to end. */
gboolean checkpoint_should_wait(const Database *database);
