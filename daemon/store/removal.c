#include "removal.h"

#include "common/failure.h"

enum {
    LARGEST_BATCH = 500,
    BATCH_MICROSECONDS = 5000,
};

typedef struct {
    gint64 id;
    char *name;
} Chosen;

struct Removal {
    Database *database;
    RemovedFunc on_removed; /* NULL if nobody is to be told */
    gpointer data;

    gboolean has_filter;
    Scan scan; /* has come to the last match that is gone, or that stays */
    char *game;
    gint64 last_id;
    /* A match that was played between these two times, while the removal was interrupted, is
     * kept. */
    gint64 paused_at;
    gint64 resumed_at;

    GArray *chosen; /* the named matches, or the filter's next batch */
    guint next;     /* the first of them that is not gone */
    guint batch_size;
    gint64 row; /* in gamed_removals, or 0 */
};

static void chosen_clear(gpointer chosen)
{
    g_free(((Chosen *)chosen)->name);
}

Removal *removal_new(Database *database, const Filter *filter, RemovedFunc on_removed,
                     gpointer data)
{
    Removal *removal = g_new(Removal, 1);

    *removal = (Removal){
        .database = database,
        .on_removed = on_removed,
        .data = data,
        .has_filter = filter != NULL,
        .scan.filter = filter ? *filter : FILTER_ALL,
        .game = filter ? g_strdup(filter->game) : NULL,
        .last_id = filter ? store_next_id(database) - 1 : 0,
        .chosen = g_array_new(FALSE, FALSE, sizeof(Chosen)),
        .batch_size = LARGEST_BATCH,
    };
    removal->scan.filter.game = removal->game;
    g_array_set_clear_func(removal->chosen, chosen_clear);
    return removal;
}

void removal_free(Removal *removal)
{
    g_array_unref(removal->chosen);
    g_free(removal->game);
    g_free(removal);
}

void removal_add(Removal *removal, gint64 id, const char *name)
{
    const Chosen chosen = {id, g_strdup(name)};

    g_array_append_val(removal->chosen, chosen);
}

static Chosen *chosen_at(const Removal *removal, guint place)
{
    return &g_array_index(removal->chosen, Chosen, place);
}

/* The row that says what remains */

static gint64 write_remainder(const Removal *removal, guint next, gint64 after)
{
    Database *database = removal->database;
    const Filter *filter = &removal->scan.filter;
    g_autoptr(GString) ids = g_string_new(NULL);

    for (guint i = next; !removal->has_filter && i < removal->chosen->len; i++)
        g_string_append_printf(ids, "%" G_GINT64_FORMAT " ", chosen_at(removal, i)->id);
    if (removal->row == 0 && database_begin(database))
        database_run(database, "CREATE TABLE IF NOT EXISTS gamed_removals (id INTEGER PRIMARY"
                               " KEY, game, status, updated_by, after_id, last_id, time, ids)");
    database_write(database,
                   "REPLACE INTO gamed_removals VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
                   "isiiiiis", removal->row, filter->game, filter->status, filter->updated_by,
                   after, removal->last_id, g_get_real_time() / G_USEC_PER_SEC,
                   removal->has_filter ? NULL : ids->str);
    return database->failure ? 0 : sqlite3_last_insert_rowid(database->sqlite);
}

static void delete_remainder(const Removal *removal)
{
    Database *database = removal->database;

    database_write(database, "DELETE FROM gamed_removals WHERE id = ?", "i", removal->row);
    if (!database_number(database, "SELECT 1 FROM gamed_removals", ""))
        database_run(database, "DROP TABLE gamed_removals");
}

static Removal *read_remainder(Database *database)
{
    enum {
        ID,
        GAME,
        STATUS,
        UPDATED_BY,
        AFTER_ID,
        LAST_ID,
        TIME,
        IDS
    };
    g_autoptr(Query) query = database_query(database, "SELECT * FROM gamed_removals", "");

    if (!database_step(database, query))
        return NULL;

    const Filter filter = {store_text_at(query, GAME), sqlite3_column_int64(query, STATUS),
                           sqlite3_column_int64(query, UPDATED_BY)};
    char *ids = (char *)store_text_at(query, IDS);
    Removal *removal = removal_new(database, ids ? NULL : &filter, NULL, NULL);
    removal->row = sqlite3_column_int64(query, ID);
    removal->scan.after = sqlite3_column_int64(query, AFTER_ID);
    removal->last_id = sqlite3_column_int64(query, LAST_ID);
    removal->paused_at = sqlite3_column_int64(query, TIME);
    removal->resumed_at = g_get_real_time() / G_USEC_PER_SEC;
    for (gint64 id = 0; ids && (id = g_ascii_strtoll(ids, &ids, 10)) != 0;)
        removal_add(removal, id, NULL);
    return removal;
}

/* Batches */

static gboolean choose_row(const Row *row, gpointer data)
{
    Removal *removal = data;

    if (row->id <= removal->last_id &&
        (row->updated <= removal->paused_at || row->updated > removal->resumed_at))
        removal_add(removal, row->id, row->name);
    return row->id < removal->last_id && removal->chosen->len < removal->batch_size;
}

/* Chooses anew each time, since matches change between steps. Returns the last id looked at. */
static gint64 choose_batch(Removal *removal, gint64 deadline)
{
    Scan scan = removal->scan;

    g_array_set_size(removal->chosen, removal->next = 0);

    const Step step = scan_step(&scan, removal->database, deadline, choose_row, removal, NULL);
    return step == STEP_DONE && removal->chosen->len < removal->batch_size ? removal->last_id
                                                                           : scan.after;
}

/* Returns the place of the first that is left for later. */
static guint delete_batch(const Removal *removal, GPtrArray *gone)
{
    const gint64 deadline = g_get_monotonic_time() + BATCH_MICROSECONDS;
    guint place = removal->next;

    while (place < MIN(removal->chosen->len, removal->next + removal->batch_size)) {
        Chosen *chosen = chosen_at(removal, place++);

        if (chosen->id < 0 || store_remove(removal->database, chosen->id))
            g_ptr_array_add(gone, chosen);
        if (g_get_monotonic_time() >= deadline)
            break;
    }
    return place;
}

static Step run_batch(Removal *removal, gint64 deadline, GError **error)
{
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    gint64 after = removal->has_filter ? choose_batch(removal, deadline) : 0;
    const guint next = delete_batch(removal, gone);
    gint64 row = removal->row;

    if (removal->has_filter && next < removal->chosen->len)
        after = chosen_at(removal, next - 1)->id;

    const gboolean is_last = next == removal->chosen->len && after >= removal->last_id;
    if (is_last && row != 0)
        delete_remainder(removal);
    else if (!is_last && gone->len > 0 && (removal->has_filter || row == 0))
        row = write_remainder(removal, next, after);
    removal->database->change = CHANGE_REMOVES;
    if (!database_commit(removal->database, error))
        return STEP_FAILED;

    removal->row = is_last ? 0 : row;
    removal->next = next;
    removal->scan.after = after;
    for (guint i = 0; removal->on_removed && i < gone->len; i++) {
        const Chosen *chosen = gone->pdata[i];

        removal->on_removed(chosen->id, chosen->name, removal->data);
    }
    return is_last ? STEP_DONE : STEP_MORE;
}

/* A batch most likely fails because the disk is full, which frees the reserve, so it is retried.
 * The last try does not wipe the pages that it frees, since for a large map they would all go
 * through the log. */
Step removal_step(Removal *removal, gint64 deadline, GError **error)
{
    Database *database = removal->database;
    Step step = run_batch(removal, deadline, NULL);

    while (step == STEP_FAILED && removal->batch_size > 1) {
        removal->batch_size /= 2;
        step = run_batch(removal, deadline, NULL);
    }
    if (step != STEP_FAILED)
        return step;
    if (database->sqlite)
        database_run(database, "PRAGMA secure_delete = FAST");
    step = run_batch(removal, deadline, error);
    if (database->sqlite)
        database_run(database, "PRAGMA secure_delete = ON");
    if (step == STEP_FAILED && removal_is_half_done(removal))
        failure_append(error, "; some matches are removed, and the next start removes the rest");
    return step;
}

gboolean removal_is_half_done(const Removal *removal)
{
    return removal->row != 0;
}

double removal_progress(const Removal *removal)
{
    return removal->has_filter ? (double)removal->scan.after / (double)MAX(removal->last_id, 1)
                               : (double)removal->next / MAX(removal->chosen->len, 1);
}

guint removal_resume_all(Database *database, GError **error)
{
    guint count = 0;
    Step step = STEP_DONE;

    while (step == STEP_DONE &&
           database_number(database, "SELECT 1 FROM sqlite_master WHERE name = 'gamed_removals'",
                           "")) {
        g_autoptr(Removal) removal = read_remainder(database);

        if (!removal || database->failure)
            break;
        do
            step = removal_step(removal, G_MAXINT64, error);
        while (step == STEP_MORE);
        count += step == STEP_DONE;
    }
    database_commit(database, error);
    return count;
}
