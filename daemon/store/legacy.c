#include "legacy.h"

#include "files.h"
#include "store.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* The second release gave each log and its file a random schema version of at least this. */
    LOWEST_STAMP = 1 << 16,
    FIRST_TALLIED_ID = 4096,
};

/* The draft is in a directory that other users can write to, so its name alone is not trusted. */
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

void legacy_delete_leftovers(const char *store)
{
    static const char *const suffixes[] = {"-new", "-copy", "-incoming"};

    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(store, suffixes[i], NULL);

        unlink(path);
    }
}

/* A file that has had a log says so in its header, and one that was just written anew does not. */
static gboolean never_had_log(const char *store)
{
    return files_has_bytes(store, HEADER_AT_FORMAT, "\x01");
}

static gint64 read_stamp(const char *store, OpenMode mode)
{
    g_autoptr(Database) database = database_open(store, mode);

    return database_number(database, "PRAGMA schema_version", "");
}

gboolean legacy_set_aside_log(const char *store, GError **error)
{
    g_autofree char *log = files_log_path(store);
    g_autofree char *aside = g_strdup_printf("%s-old", log);

    if (!files_has_log(store) || !never_had_log(store) || !files_is_missing(aside) ||
        read_stamp(store, OPEN_ALONE) < LOWEST_STAMP ||
        read_stamp(store, OPEN_STORE) < LOWEST_STAMP)
        return TRUE;
    g_info("%s is of the store that this one replaced, and is renamed %s", log, aside);
    return rename(log, aside) == 0 || files_fail(error, "set aside", log);
}

static gint64 has_tallies(Database *database)
{
    return database_number(
        database, "SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND name = 'result_changed'",
        "");
}

/* The second release kept tallies only in a store that had grown large. */
gboolean legacy_is_overcounted(Database *database)
{
    return database->version == 1 &&
           database_number(database,
                           "SELECT matches > (SELECT count(*) FROM matches) FROM summary"
                           " WHERE ? OR last_id < ?",
                           "ii", has_tallies(database), (gint64)FIRST_TALLIED_ID);
}

void legacy_upgrade(Database *database)
{
    if (database->version != 1 || !database_begin(database))
        return;
    database_run(database, "DROP TRIGGER IF EXISTS match_removed");
    if (has_tallies(database))
        database_run(database, "DROP TRIGGER result_changed; DROP TABLE IF EXISTS tallies");
    /* The second release's stamp goes, or a later log could be taken for one of its own. */
    if (database_number(database, "PRAGMA schema_version", "") >= LOWEST_STAMP)
        database_run(database, "PRAGMA schema_version = 4");
    database_add_columns(database);
    database_write(database, "UPDATE summary SET matches = (SELECT count(*) FROM matches)", "");
    store_set_current(database, database_number(database, "SELECT current FROM summary", ""));
    store_add_checksums(database);
    database->change = CHANGE_ADDS;
}
