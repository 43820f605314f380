#include "verify.h"

#include "internal.h"
#include "scan.h"
#include "scores.h"

#include <string.h>

enum {
    INSTRUCTIONS_BETWEEN_REPORTS = 100000,
};

typedef struct {
    const char *query; /* gives a row if something is wrong */
    const char *fault;
} Rule;

static const Rule rules[] = {
    {"SELECT 1 FROM (SELECT count(*) AS n FROM summary) WHERE n != 1", "its summary is missing"},
    {"SELECT 1 FROM summary WHERE matches IS NOT (SELECT count(*) FROM matches)"
     " OR matches IS NOT (SELECT count(*) FROM setups)",
     "its count of the matches is wrong"},
    {"SELECT 1 FROM summary WHERE typeof(last_id) != 'integer'"
     " OR last_id NOT BETWEEN ifnull((SELECT max(id) FROM matches), 0) AND 1 << 53"
     " OR (SELECT min(id) FROM matches) < 1",
     "its ids make no sense"},
    {"SELECT 1 FROM chunks WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = match)",
     "it has moves of no match"},
};

static gboolean has_row(Database *database, Query *query)
{
    g_autoptr(Query) owned = query;

    return database_step(database, owned);
}

gboolean verify_match(Database *database, gint64 id)
{
    static const char allowed[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-";
    g_autofree char *name = scan_one(database, id, &FILTER_ALL);
    g_autoptr(Record) record = store_try_load(database, id);

    if (!record || !name || *name == '\0' || name[strspn(name, allowed)] != '\0')
        return FALSE;

    const gint64 chunks = (gint64)(record->moves->len / STORE_CHUNK_SIZE);
    return !has_row(database, database_query(database,
                                             "SELECT 1 FROM chunks WHERE match = ?1"
                                             " AND (number NOT BETWEEN 0 AND ?2 - 1"
                                             " OR typeof(number) != 'integer'"
                                             " OR length(CAST(moves AS BLOB)) != ?3) UNION ALL"
                                             " SELECT 1 FROM matches WHERE id = ?1"
                                             " AND length(CAST(tail AS BLOB)) >= ?3",
                                             "iii", id, chunks, (gint64)STORE_CHUNK_SIZE));
}

static char *list_schema(Database *database)
{
    g_autoptr(Query) query = database_query(
        database, "SELECT sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY name", "");
    GString *schema = g_string_new(NULL);

    while (database_step(database, query)) {
        const char *sql = store_text_at(query, 0);

        if (!scores_own_schema(sql))
            text_append_line(schema, sql ? sql : "?");
    }
    return g_string_free(schema, FALSE);
}

/* First, so that no view or trigger of somebody else's is ever run. */
static void check_schema(Database *database)
{
    g_autoptr(Database) model = database_open_scratch(":memory:");
    g_autofree char *wanted = list_schema(model);
    g_autofree char *found = list_schema(database);

    if (!g_str_equal(found, wanted))
        database_note_damage(database, "its tables are not those of a store");
}

static int report_checking(gpointer progress)
{
    (*(ProgressFunc *)progress)("checking the pages", -1);
    return 0;
}

static void check_pages(Database *database, ProgressFunc progress)
{
    g_autoptr(Query) query = database_query(database, "PRAGMA integrity_check(1)", "");

    if (progress)
        sqlite3_progress_handler(database->sqlite, INSTRUCTIONS_BETWEEN_REPORTS, report_checking,
                                 &progress);
    if (database_step(database, query) && g_strcmp0(store_text_at(query, 0), "ok") != 0)
        database_note_damage(database, "SQLite's integrity check fails");
    sqlite3_progress_handler(database->sqlite, 0, NULL, NULL);
}

typedef struct {
    Database *database;
    ProgressFunc progress;
    gint64 seen;
    gint64 count;
} Reading;

static gboolean check_row(const Row *row, gpointer data)
{
    Reading *reading = data;

    if (!verify_match(reading->database, row->id)) {
        g_autofree char *fault = g_strdup_printf("the match %.64s cannot be read", row->name);

        database_note_damage(reading->database, fault);
        return FALSE;
    }
    if (reading->progress)
        reading->progress("checking the matches", (double)++reading->seen / (double)reading->count);
    return TRUE;
}

static void check_rows(Database *database, ProgressFunc progress)
{
    Reading reading = {.database = database, .progress = progress, .count = store_count(database)};
    Scan scan = {.filter = FILTER_ALL};

    for (const Rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++)
        if (has_row(database, database_query(database, rule->query, "")))
            database_note_damage(database, rule->fault);
    if (!database->failure)
        scan_step(&scan, database, G_MAXINT64, check_row, &reading, NULL);
}

Verdict verify_copy(const char *path, Fd fd, ProgressFunc progress, gint64 *matches, char **why)
{
    const Verdict verdict = verdict_of_file(fd, NULL, why);

    if (verdict != VERDICT_SOUND)
        return verdict;
    header_detach(fd);

    g_autoptr(Database) database = database_open_scratch(path);
    if (!database->failure)
        check_schema(database);
    if (!database->failure)
        check_pages(database, progress);
    if (!database->failure)
        check_rows(database, progress);
    *matches = store_count(database);
    if (!database->failure)
        return VERDICT_SOUND;
    *why = g_strdup(database->fault ? database->fault : database->failure);
    return VERDICT_DAMAGED;
}
