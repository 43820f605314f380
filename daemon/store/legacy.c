#include "legacy.h"

#include "check.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* It gave each log and its file a random schema version of at least this. */
    LOWEST_STAMP = 1 << 16,
    MOST_SCHEMA_CHANGES = 1000, /* in one log */
    FIRST_TALLIED_ID = 4096,
};

/* The draft's directory is everyone's, so its name alone is not trusted. */
gboolean legacy_fetch_next(const char *store, GError **error)
{
    g_autofree char *next = g_strconcat(store, NEXT_SUFFIX, NULL);
    g_autofree char *draft = g_file_read_link(next, NULL);
    g_autofree char *copy = g_strconcat(store, "-new", NULL);
    struct stat file;

    if (!draft)
        return TRUE;
    if (!strstr(draft, "gamed-draft-") || files_is_missing(draft) ||
        (lstat(draft, &file) == 0 && (!S_ISREG(file.st_mode) || file.st_uid != geteuid())))
        return unlink(next) == 0 || files_fail(error, "delete", next);
    if (!files_copy(draft, copy, NULL, error) || !files_replace(copy, next, error))
        return FALSE;
    unlink(draft);
    return TRUE;
}

static gint64 read_stamp(const char *store, OpenMode mode)
{
    g_autoptr(Database) database = database_open(store, mode);

    return database_number(database, "PRAGMA schema_version", "");
}

/* A file that a power cut left half changed may have an earlier stamp too, but it is not sound. */
gboolean legacy_set_aside_log(const char *store, GError **error)
{
    const gint64 of_file = files_has_log(store) ? read_stamp(store, OPEN_ALONE) : 0;
    const gint64 of_log = of_file >= LOWEST_STAMP ? read_stamp(store, OPEN_STORE) : 0;

    if (of_log < LOWEST_STAMP || ABS(of_log - of_file) <= MOST_SCHEMA_CHANGES)
        return TRUE;

    g_autoptr(Database) alone = check_open(store, OPEN_ALONE);
    check_everything(alone, NULL);
    if (alone->failure)
        return alone->damage || database_check(alone, error);

    g_autofree char *log = files_log_path(store);
    g_autofree char *aside = g_strdup_printf("%s-old", log);
    return rename(log, aside) == 0 || files_fail(error, "set aside", log);
}

/* A store without tallies is small enough to count at each start. */
void legacy_tidy(Database *database)
{
    const gboolean has_tallies = database_number(
        database, "SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND name = 'result_changed'",
        "");

    if (has_tallies && database_begin(database))
        database_run(database, "DROP TRIGGER result_changed; DROP TRIGGER IF EXISTS match_removed;"
                               "DROP TABLE IF EXISTS tallies");
    if (database_number(database,
                        "SELECT matches > (SELECT count(*) FROM matches) FROM summary"
                        " WHERE ? OR last_id < ?",
                        "ii", (gint64)has_tallies, (gint64)FIRST_TALLIED_ID))
        database_write(database, "UPDATE summary SET matches = (SELECT count(*) FROM matches)", "");
}
