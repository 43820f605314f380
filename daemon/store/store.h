/* Matches as rows. A failure is kept by the database: database_check() or the commit reports it. */
#pragma once

#include "database.h"
#include "game/record.h"

/* A match's moves are one text, cut into chunks of this size and a shorter tail. */
#define STORE_CHUNK_SIZE ((gsize)128)

/* The end of the year 9999. */
#define STORE_LATEST_TIME G_GINT64_CONSTANT(253402300799)

/* A match's id, or 0. Ids rise with age and are never used twice. */
gint64 store_find(Database *database, const char *name);
gint64 store_next_id(Database *database);

/* Never fails: it is 0 if it cannot be read. */
gint64 store_count(Database *database);

/* NULL only after a failure. */
Record *store_load(Database *database, gint64 id);

/* NULL too if the rows make no sense, which is not noted as damage. */
Record *store_try_load(Database *database, gint64 id);

/* Adds the match as it began; store_update() then brings it up to date. */
void store_add(Database *database, gint64 id, const char *name, const Record *record);

/* The first `unchanged` of the `stored` bytes of moves are still the record's. */
void store_update(Database *database, gint64 id, const Record *record, gsize stored,
                  gsize unchanged);

/* Returns whether it was there. */
gboolean store_remove(Database *database, gint64 id);

/* The current match's name, or NULL. */
char *store_current(Database *database);
void store_set_current(Database *database, gint64 id);

/* A column, or NULL unless it is text through and through: a wiped page leaves NULs in it. */
const char *store_text_at(Query *query, int column);
