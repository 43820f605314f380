/* Matches as rows. A failure is kept by the database: database_check() or the commit reports it.
 *
 * A match has two checksums. One covers its setup and its moves, and the other covers its row,
 * the first checksum included. So a listing can trust a row without reading the moves. */
#pragma once

#include "database.h"
#include "game/record.h"

/* A match's moves are one text, cut into chunks of this size and a shorter tail. */
#define STORE_CHUNK_SIZE ((gsize)128)

/* Those that a match's name may have. */
#define STORE_NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-"

/* The end of the year 9999. */
#define STORE_LATEST_TIME G_GINT64_CONSTANT(253402300799)

typedef struct {
    gint64 id;
    const char *name;
    const char *game;
    Status status;
    gint64 turn;
    gint64 score;
    gint64 updated; /* seconds since 1970 */
    gint64 aids;    /* or AIDS_UNKNOWN */
    gint32 contents_sum;
} Row;

/* `SELECT * FROM matches`, for the one with that id. */
Query *store_query_row(Database *database, gint64 id);

/* Reads the present row of `SELECT * FROM matches`, whose texts last until the next step. If it is
 * not as it was stored, that is damage, and the result is FALSE. */
gboolean store_read_row(Database *database, Query *query, Row *row);

/* What the store has of a match in memory, so that a move writes and sums only what is new. */
typedef struct {
    gsize length;    /* of the moves */
    gsize unchanged; /* how many of those bytes the record still begins with */
    gint32 setup_sum;
    gint32 contents_sum;
    Status status;
    gint64 updated;
} Stored;

/* A match's id, or 0. Ids rise with age and are never used twice. */
gint64 store_find(Database *database, const char *name);
gint64 store_next_id(Database *database);

/* Never fails: it is 0 if it cannot be read. */
gint64 store_count(Database *database);

/* NULL only after a failure. `name` is for the message. */
Record *store_load(Database *database, gint64 id, const char *name, Stored *stored);

/* Whether the match would load. If not, that is not noted as damage. */
gboolean store_is_whole(Database *database, gint64 id);

/* Notes that the match of that name, which may be NULL, is damaged. */
void store_note_damage(Database *database, const char *name);

/* Adds the match as it began; store_update() then brings it up to date. */
void store_add(Database *database, gint64 id, const char *name, const Record *record,
               Stored *stored);
void store_update(Database *database, gint64 id, const char *name, const Record *record,
                  Stored *stored);

/* Gives checksums to the matches that have none, unless their rows make no sense. */
void store_add_checksums(Database *database);

/* Returns whether it was there. */
gboolean store_remove(Database *database, gint64 id);

/* The current match's name, or NULL. */
char *store_current(Database *database);
void store_set_current(Database *database, gint64 id);

/* A column, or NULL unless it is text through and through: a wiped page leaves NULs in it. */
const char *store_text_at(Query *query, int column);
