#include "scan.h"

#include "common/failure.h"

#include <string.h>

#define SELECT_ROWS "SELECT * FROM matches"

enum {
    ROWS_BETWEEN_CLOCKS = 64,
};

void scan_clear(Scan *scan)
{
    g_clear_pointer(&scan->after_name, g_free);
}

/* The filter is not in the SQL, since sqlite3_step() would then run until it found a row that
 * passes. */
static gboolean passes(const Row *row, const Filter *filter)
{
    return (filter->status < 0 || row->status == filter->status) &&
           row->updated <= filter->updated_by &&
           (!filter->game || g_str_equal(row->game, filter->game));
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

    g_autoptr(Query) query = store_query_row(database, scan->after);
    Row row;
    if (database_step(database, query) && store_read_row(database, query, &row))
        scan->after_name = g_strdup(row.name);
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
    Row row;
    for (guint count = 1; database_step(database, query) && store_read_row(database, query, &row);
         count++) {
        if (!scan->prefix && row.id <= scan->after) {
            database_note_damage(database, "its matches are out of order");
            break;
        }
        scan->after = row.id;
        if (passes(&row, &scan->filter) && !visit(&row, data))
            break;
        if (count % ROWS_BETWEEN_CLOCKS == 0 && g_get_monotonic_time() >= deadline) {
            scan_clear(scan);
            scan->after_name = scan->prefix ? g_strdup(row.name) : NULL;
            return STEP_MORE;
        }
    }
    return database_check(database, error) ? STEP_DONE : STEP_FAILED;
}

gboolean scan_latest(Database *database, const char *game, RowFunc visit, gpointer data,
                     GError **error)
{
    g_autoptr(Query) query = database_query(
        database, SELECT_ROWS " WHERE game = ? AND status = 0 ORDER BY updated DESC, id DESC", "s",
        game);
    Row row;

    while (database_step(database, query) && store_read_row(database, query, &row))
        if (!visit(&row, data))
            break;
    return database_check(database, error);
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
