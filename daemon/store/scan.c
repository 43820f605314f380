#include "scan.h"

#include "common/failure.h"

#include <string.h>

#define SELECT_ROWS "SELECT id, name, game, status, turn, score, updated FROM matches"

enum {
    ROWS_BETWEEN_CLOCKS = 64,
};

typedef enum {
    ID,
    NAME,
    GAME,
    STATUS,
    TURN,
    SCORE,
    UPDATED,
} Column;

void scan_clear(Scan *scan)
{
    g_clear_pointer(&scan->after_name, g_free);
}

/* Not in SQL, where a step would not return before it had found a row that passes. */
static gboolean passes(Query *query, const Filter *filter)
{
    return (filter->status < 0 || sqlite3_column_int64(query, STATUS) == filter->status) &&
           (filter->updated_by == G_MAXINT64 ||
            sqlite3_column_int64(query, UPDATED) <= filter->updated_by) &&
           (!filter->game ||
            g_strcmp0((const char *)sqlite3_column_text(query, GAME), filter->game) == 0);
}

static gboolean read_row(Query *query, Row *row)
{
    *row = (Row){
        .id = sqlite3_column_int64(query, ID),
        .name = store_text_at(query, NAME),
        .game = store_text_at(query, GAME),
        .status = sqlite3_column_int(query, STATUS),
        .turn = sqlite3_column_int64(query, TURN),
        .score = sqlite3_column_int64(query, SCORE),
        .updated = sqlite3_column_int64(query, UPDATED),
    };
    return row->name && row->game && (guint)row->status <= STATUS_QUIT && row->updated >= 0 &&
           row->updated <= STORE_LATEST_TIME;
}

/* No name holds the byte 0xff, so `end` comes after all that have the prefix. */
static Query *query_rest(const Scan *scan, Database *database, const char *end)
{
    if (!scan->prefix)
        return database_query(database, SELECT_ROWS " WHERE id > ? ORDER BY id", "i", scan->after);
    if (scan->is_reversed)
        return database_query(database,
                              SELECT_ROWS " WHERE name >= ? AND name < ? ORDER BY name DESC", "ss",
                              scan->prefix, scan->after_name ? scan->after_name : end);
    return database_query(
        database, SELECT_ROWS " WHERE name >= ? AND name < ? AND id != ? ORDER BY name", "ssi",
        scan->after_name ? scan->after_name : scan->prefix, end, scan->after);
}

static gboolean find_place(Scan *scan, Database *database, GError **error)
{
    if (!scan->prefix || scan->after == 0 || scan->after_name)
        return TRUE;
    scan->after_name = scan_one(database, scan->after, &FILTER_ALL);
    if (scan->after_name && g_str_has_prefix(scan->after_name, scan->prefix))
        return TRUE;
    return database_check(database, error) &&
           fail(error, FAILURE_NO_SUCH_MATCH,
                "the match that ended the last page is gone; list again from the start");
}

Step scan_step(Scan *scan, Database *database, gint64 deadline, RowFunc visit, gpointer data,
               GError **error)
{
    if (!find_place(scan, database, error))
        return STEP_FAILED;

    g_autofree char *end = scan->prefix ? g_strconcat(scan->prefix, "\xff", NULL) : NULL;
    g_autoptr(Query) query = query_rest(scan, database, end);
    for (guint count = 1; database_step(database, query); count++) {
        const gint64 id = sqlite3_column_int64(query, ID);
        const gboolean is_wanted = passes(query, &scan->filter);
        Row row;

        if ((!scan->prefix && id <= scan->after) || (is_wanted && !read_row(query, &row))) {
            database_note_damage(database, "the row of a match makes no sense");
            break;
        }
        scan->after = id;
        if (is_wanted && !visit(&row, data))
            break;
        if (count % ROWS_BETWEEN_CLOCKS == 0 && g_get_monotonic_time() >= deadline) {
            scan_clear(scan);
            scan->after_name = scan->prefix ? g_strdup(store_text_at(query, NAME)) : NULL;
            return STEP_MORE;
        }
    }
    return database_check(database, error) ? STEP_DONE : STEP_FAILED;
}

char *scan_one(Database *database, gint64 id, const Filter *filter)
{
    g_autoptr(Query) query = database_query(database, SELECT_ROWS " WHERE id = ?", "i", id);

    return database_step(database, query) && passes(query, filter)
               ? g_strdup(store_text_at(query, NAME))
               : NULL;
}

/* Scores */

static void score_free(gpointer score)
{
    g_free(((Score *)score)->best_match);
    g_free(score);
}

GHashTable *scores_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, score_free);
}

gboolean scores_add_row(const Row *row, gpointer scores)
{
    Score *score = g_hash_table_lookup(scores, row->game);

    if (!score) {
        score = g_new0(Score, 1);
        g_hash_table_insert(scores, g_strdup(row->game), score);
    }
    if (row->status == STATUS_PLAYING)
        return TRUE;
    if (score->finished++ == 0 || row->score > score->best_score) {
        score->best_score = row->score;
        g_free(score->best_match);
        score->best_match = g_strdup(row->name);
    }
    score->won += row->status == STATUS_WON;
    return TRUE;
}
