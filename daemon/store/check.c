#include "check.h"

#include "legacy.h"
#include "scan.h"

#include <errno.h>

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
    {"SELECT (SELECT count(*) FROM matches) != (SELECT count(*) FROM setups)",
     "its matches and their setups do not pair up"},
    {"SELECT typeof(last_id) != 'integer'"
     " OR last_id NOT BETWEEN ifnull((SELECT max(id) FROM matches), 0) AND 1 << 53"
     " OR (SELECT min(id) FROM matches) < 1 FROM summary",
     "its ids make no sense"},
    {"SELECT 1 FROM chunks WHERE NOT EXISTS (SELECT 1 FROM matches WHERE id = match)",
     "it has moves of no match"},
    /* The second release made two triggers, which legacy.c drops. */
    {"SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND lower(tbl_name) IN " OUR_TABLES
     " AND (name NOT IN ('result_changed', 'match_removed')"
     " OR (SELECT user_version FROM pragma_user_version) > 1)",
     "its tables have a trigger that is not gamed's"},
};

/* Another program's number differs from ours in more than one byte. */
static gboolean is_nearly_ours(gint64 application)
{
    const guint32 difference = (guint32)application ^ APPLICATION_ID;

    return difference >> (MAX(g_bit_nth_lsf(difference, -1), 0) / 8 * 8) <= 0xff;
}

static void check_owner(Database *database)
{
    const gint64 application = database_number(database, "PRAGMA application_id", "");
    const gint64 version = database_number(database, "PRAGMA user_version", "");

    /* The first release kept all its tables in the log until the first checkpoint. */
    if (application == 0 && database_number(database, "PRAGMA page_count", "") == 1)
        database_note_damage(database, "it has no tables; they were in a log that is missing");
    if (is_nearly_ours(application) && (application != APPLICATION_ID || version <= 0))
        database_note_damage(database, "its header is spoilt");
    if (database->failure)
        return;
    if (application != APPLICATION_ID)
        database_note_failure(database, "it is another program's database");
    else if (version > STORE_VERSION)
        database->failure =
            g_strdup_printf("it is of version %d, newer than this gamed's %d; upgrade gamed",
                            (int)version, STORE_VERSION);
    database->is_foreign = database->failure != NULL;
    database->version = (int)version;
}

/* A power cut in a checkpoint can tear the summary's page, which must not pass for another stamp.
 */
gint64 check_read_stamp(Database *database)
{
    static const char query[] =
        "SELECT ifnull(max(stamp), -1) FROM summary WHERE typeof(last_id) = 'integer'"
        " AND log_base <= log_start AND stamp - log_start BETWEEN 0 AND 1 << 32";

    return database->version > 1 ? database_number(database, query, "") : 0;
}

/* The log has a first page of its own, which would hide the file's. So the file is first read
 * alone. Its stamp is -1 if that cannot be read, as after a crash in a checkpoint. */
static Database *open_if_foreign(const char *path, gint64 *stamp)
{
    g_autoptr(Database) alone = database_open(path, OPEN_ALONE);

    if (files_size(path) < SECTOR_SIZE || alone->failure)
        return NULL;
    check_owner(alone);
    if (alone->is_foreign)
        return g_steal_pointer(&alone);

    const gint64 found = check_read_stamp(alone);
    *stamp = alone->failure ? -1 : found;
    return NULL;
}

static void check_log_fits(Database *database, gint64 file_stamp)
{
    if (file_stamp > check_read_stamp(database))
        database_note_damage(database, "its log is older than the file");
    else if (database->version > 1 &&
             database_number(database, "SELECT ?1 != log_base AND ?1 < log_start FROM summary", "i",
                             file_stamp))
        database_note_damage(database, "its log is of a later state of the file");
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
    g_autoptr(Database) model = database_create_model(database->version);
    g_autofree char *wanted = list_tables(model);
    g_autofree char *found = list_tables(database);

    if (g_strcmp0(found, wanted) != 0)
        database_note_damage(database, "its tables are not those of a store");
    else if (database_number(database, "SELECT count(*) FROM summary", "") != 1)
        database_note_damage(database, "its summary is missing");
}

Database *check_open(const char *path, OpenMode mode)
{
    const gboolean has_log = files_has_log(path);
    gint64 file_stamp = -1;
    Database *stranger = has_log ? open_if_foreign(path, &file_stamp) : NULL;

    if (stranger)
        return stranger;

    /* SQLite reads a file of any other format, but will not write to it. */
    const gboolean is_known_format = files_has_bytes(path, HEADER_AT_FORMAT, "\x02") ||
                                     files_has_bytes(path, HEADER_AT_FORMAT, "\x01");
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
    if (!database->failure && !is_known_format && sqlite3_db_readonly(database->sqlite, "main"))
        database_note_damage(database, "its header is spoilt");
    if (!database->failure)
        check_length(database, size, has_log);
    if (!database->failure)
        check_tables(database);
    if (!database->failure && file_stamp >= 0)
        check_log_fits(database, file_stamp);
    return database;
}

/* A user's table may need a function that only their `sqlite3` has. Ours can still be checked. */
void check_pages(Database *database)
{
    if (database->failure)
        return;
    /* The cache is dropped, so that the check reads the pages from the disk. */
    sqlite3_db_release_memory(database->sqlite);

    Query *whole = database_query(database, "PRAGMA integrity_check(1)", "");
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

typedef struct {
    Database *database;
    ProgressFunc progress;
    gint64 seen;
    gint64 count;
} Checking;

static int report_pages(gpointer checking)
{
    ((const Checking *)checking)->progress("checking the pages", -1);
    return 0;
}

static gboolean check_row(const Row *row, gpointer data)
{
    Checking *checking = data;

    if (!store_is_whole(checking->database, row->id)) {
        store_note_damage(checking->database, row->name);
        return FALSE;
    }
    if (checking->progress)
        checking->progress("checking the matches",
                           (double)++checking->seen / (double)checking->count);
    return TRUE;
}

void check_everything(Database *database, ProgressFunc progress)
{
    Checking checking = {.database = database, .progress = progress};
    Scan scan = {.filter = FILTER_ALL};

    if (database->failure)
        return;
    sqlite3_progress_handler(database->sqlite, INSTRUCTIONS_BETWEEN_REPORTS,
                             progress ? report_pages : NULL, &checking);
    check_pages(database);
    sqlite3_progress_handler(database->sqlite, 0, NULL, NULL);
    for (const Rule *rule = rules; rule < rules + G_N_ELEMENTS(rules); rule++)
        if (!database->failure && database_number(database, rule->query, ""))
            database_note_damage(database, rule->fault);
    checking.count = database_number(database, "SELECT count(*) FROM matches", "");
    if (database_number(database, "SELECT matches FROM summary", "") != checking.count &&
        !legacy_is_overcounted(database))
        database_note_damage(database, "its count of the matches is wrong");
    if (!database->failure)
        scan_step(&scan, database, G_MAXINT64, check_row, &checking, NULL);
    if (!database->failure && database->version > 1)
        g_free(store_current(database));
}
