#include "check.h"

#include "scan.h"

#include <errno.h>
#include <string.h>

enum {
    SECTOR_SIZE = 512,
    INSTRUCTIONS_BETWEEN_REPORTS = 100000,
};

#define OUR_TABLES "('matches', 'chunks', 'setups', 'summary')"

typedef struct {
    const char *query; /* gives 1 if something is wrong */
    const char *fault;
} Rule;

static const Rule rules[] = {
    {"SELECT matches IS NOT (SELECT count(*) FROM matches)"
     " OR matches IS NOT (SELECT count(*) FROM setups) FROM summary",
     "its count of the matches is wrong"},
    {"SELECT typeof(last_id) != 'integer'"
     " OR last_id NOT BETWEEN ifnull((SELECT max(id) FROM matches), 0) AND 1 << 53"
     " OR (SELECT min(id) FROM matches) < 1 FROM summary",
     "its ids make no sense"},
    {"SELECT 1 FROM chunks WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = match)",
     "it has moves of no match"},
    /* The second release made two, which legacy.c drops. */
    {"SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND lower(tbl_name) IN " OUR_TABLES
     " AND name NOT IN ('result_changed', 'match_removed')",
     "its tables have a trigger that is not gamed's"},
};

static void check_owner(Database *database)
{
    const gint64 application = database_number(database, "PRAGMA application_id", "");
    const gint64 version = database_number(database, "PRAGMA user_version", "");

    /* As the first release left its file, until the first checkpoint. */
    if (application == 0 && database_number(database, "PRAGMA page_count", "") == 1)
        database_note_damage(database, "it has no tables; they were in a log that is missing");
    if (database->failure)
        return;
    if (application != APPLICATION_ID || version <= 0)
        database_note_failure(database, "it is another program's database");
    else if (version > STORE_VERSION)
        database->failure =
            g_strdup_printf("it is of version %d, newer than this gamed's %d; upgrade gamed",
                            (int)version, STORE_VERSION);
    database->is_foreign = database->failure != NULL;
}

/* The log has a first page of its own, which would hide the file's. */
static Database *open_if_foreign(const char *path)
{
    g_autoptr(Database) alone = database_open(path, OPEN_ALONE);

    if (files_size(path) >= SECTOR_SIZE && !alone->failure)
        check_owner(alone);
    return alone->is_foreign ? g_steal_pointer(&alone) : NULL;
}

/* SQLite takes a file that is a little short for a whole one. One with a log may be of any length
 * that a checkpoint can leave. */
static void check_length(Database *database, gint64 size, gboolean has_log)
{
    const gint64 wanted = database_size(database);
    g_autofree char *fault = g_strdup_printf(
        "it is %" G_GINT64_FORMAT " bytes long, not %" G_GINT64_FORMAT, size, wanted);

    if (has_log ? size % SECTOR_SIZE != 0 : size != wanted)
        database_note_damage(database, fault);
}

static char *list_tables(Database *database)
{
    g_autoptr(Query) query = database_query(
        database,
        "SELECT group_concat(sql) FROM"
        " (SELECT sql FROM sqlite_master WHERE name IN " OUR_TABLES " ORDER BY name)",
        "");

    return database_step(database, query) ? g_strdup(store_text_at(query, 0)) : NULL;
}

/* A user's own indexes, views and tables may be there too. */
static void check_tables(Database *database)
{
    g_autoptr(Database) model = database_create(":memory:");
    g_autofree char *wanted = list_tables(model);
    g_autofree char *found = list_tables(database);

    if (g_strcmp0(found, wanted) != 0)
        database_note_damage(database, "its tables are not those of a store");
    else if (database_number(database, "SELECT count(*) FROM summary", "") != 1)
        database_note_damage(database, "its summary is missing");
}

Database *check_open(const char *path, OpenMode mode)
{
    const gboolean has_log = mode != OPEN_ALONE && files_has_log(path);
    Database *stranger = has_log ? open_if_foreign(path) : NULL;

    if (stranger)
        return stranger;

    Database *database = database_open(path, mode);
    const gint64 size = files_size(path);

    /* SQLite would take an empty file for a new database, and delete its log. */
    if (size < 0)
        database_note_failure(database, g_strerror(errno));
    else if (size < SECTOR_SIZE)
        database_note_damage(database,
                             size == 0 ? "the file is empty" : "it does not begin as a store does");
    if (!database->failure)
        check_owner(database);
    if (!database->failure)
        check_length(database, size, has_log);
    if (!database->failure)
        check_tables(database);
    return database;
}

/* A user's table may need a function that only their `sqlite3` has. Ours can still be checked. */
static void ask_sqlite(Database *database, const char *pragma)
{
    if (database->failure)
        return;

    Query *whole = database_query(database, pragma, "");
    if (!whole && !database->damage && sqlite3_errcode(database->sqlite) == SQLITE_ERROR)
        database_roll_back(database);

    g_autoptr(Query) query =
        whole ? whole
              : database_query(
                    database,
                    "SELECT integrity_check FROM sqlite_master, pragma_integrity_check(name)"
                    " WHERE name IN " OUR_TABLES " AND integrity_check != 'ok'",
                    "");
    if (database_step(database, query) && g_strcmp0(store_text_at(query, 0), "ok") != 0)
        database_note_damage(database, "SQLite's integrity check fails");
}

void check_pages(Database *database)
{
    ask_sqlite(database, "PRAGMA quick_check(1)");
}

gboolean check_match(Database *database, gint64 id)
{
    static const char allowed[] = G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-";
    g_autofree char *name = scan_one(database, id, &FILTER_ALL);
    g_autoptr(Record) record = store_try_load(database, id);

    return record && name && *name != '\0' && name[strspn(name, allowed)] == '\0' &&
           !database_number(database,
                            "SELECT 1 FROM chunks WHERE match = ?1"
                            " AND (number NOT BETWEEN 0 AND ?2 - 1 OR typeof(number) != 'integer'"
                            " OR length(CAST(moves AS BLOB)) != ?3) UNION ALL"
                            " SELECT 1 FROM matches WHERE id = ?1"
                            " AND length(CAST(tail AS BLOB)) >= ?3",
                            "iii", id, (gint64)(record->moves->len / STORE_CHUNK_SIZE),
                            (gint64)STORE_CHUNK_SIZE);
}

typedef struct {
    Database *database;
    ProgressFunc progress;
    gint64 seen;
    gint64 count;
} Reading;

static int report_pages(gpointer reading)
{
    ((const Reading *)reading)->progress("checking the pages", -1);
    return 0;
}

static gboolean check_row(const Row *row, gpointer data)
{
    Reading *reading = data;

    if (!check_match(reading->database, row->id)) {
        g_autofree char *fault = g_strdup_printf("the match %.64s cannot be read", row->name);

        database_note_damage(reading->database, fault);
        return FALSE;
    }
    if (reading->progress)
        reading->progress("checking the matches", (double)++reading->seen / (double)reading->count);
    return TRUE;
}

void check_everything(Database *database, ProgressFunc progress)
{
    Reading reading = {.database = database, .progress = progress};
    Scan scan = {.filter = FILTER_ALL};

    if (database->failure)
        return;
    sqlite3_progress_handler(database->sqlite, INSTRUCTIONS_BETWEEN_REPORTS,
                             progress ? report_pages : NULL, &reading);
    ask_sqlite(database, "PRAGMA integrity_check(1)");
    sqlite3_progress_handler(database->sqlite, 0, NULL, NULL);
    for (const Rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++)
        if (!database->failure && database_number(database, rule->query, ""))
            database_note_damage(database, rule->fault);
    reading.count = store_count(database);
    if (!database->failure)
        scan_step(&scan, database, G_MAXINT64, check_row, &reading, NULL);
}
