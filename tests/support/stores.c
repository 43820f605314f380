#include "stores.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

static int keep_number(void *number, G_GNUC_UNUSED int columns, char **values,
                       G_GNUC_UNUSED char **names)
{
    *(gint64 *)number = values[0] ? g_ascii_strtoll(values[0], NULL, 10) : 0;
    return 0;
}

gint64 store_sql(const char *path, const char *format, ...)
{
    va_list arguments;
    sqlite3 *sqlite = NULL;
    gint64 number = 0;

    va_start(arguments, format);
    g_autofree char *sql = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (sqlite3_open(path, &sqlite) != SQLITE_OK ||
        sqlite3_exec(sqlite, "PRAGMA synchronous = OFF", NULL, NULL, NULL) != SQLITE_OK ||
        sqlite3_exec(sqlite, sql, keep_number, &number, NULL) != SQLITE_OK)
        g_error("%s, in: %s", sqlite3_errmsg(sqlite), sql);
    sqlite3_close(sqlite);
    return number;
}

void make_old_store(const char *path, int count)
{
    shell_ok("mkdir -p \"$(dirname %s)\" && cat \"$SRC/tests/frozen/store-1.db\" >%s", path, path);
    store_sql(
        path,
        "PRAGMA journal_mode = OFF; PRAGMA cache_size = -64000; BEGIN;"
        "CREATE TEMP TABLE model AS SELECT rules, seed, options, map FROM setups WHERE match = 2;"
        "DELETE FROM matches; DELETE FROM setups; DELETE FROM chunks;"
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
        " INSERT INTO matches SELECT i, 'oregon-' || i, 'oregon', (i %% 3 = 0) * 3, i %% 3 = 0, 0,"
        " 1700000000, CAST(CASE WHEN i %% 3 = 0 THEN 'exit' || char(10) ELSE '' END AS BLOB) FROM "
        "n;"
        "INSERT INTO setups SELECT id, model.* FROM matches, model;"
        "CREATE TEMP TABLE walk AS SELECT CAST(replace(hex(zeroblob(12)), '00',"
        " 'left' || char(10) || 'right' || char(10)) AS BLOB) AS moves;"
        "INSERT INTO chunks SELECT id, 0, substr(moves, 1, 128) FROM matches, walk"
        " WHERE id %% 1000 = 0 AND status = 0;"
        "UPDATE matches SET turn = 24, tail = (SELECT substr(moves, 129) FROM walk)"
        " WHERE id %% 1000 = 0 AND status = 0;"
        "UPDATE summary SET last_id = %d, matches = %d, current = 1;"
        "COMMIT; PRAGMA journal_mode = WAL",
        count, count, count);
}

void make_store(const char *path, int count)
{
    make_old_store("upgrading/store.db", count);
    shell_ok("export GAMED_STATE_DIR=upgrading; gamectl start --timeout 600 && gamectl stop && "
             "mkdir -p \"$(dirname %s)\" && cat upgrading/store.db >%s && rm -r upgrading",
             path, path);
}

void wipe_page(const char *path, gint64 number)
{
    static const char zeros[1024] = {0};
    const int fd = open(path, O_WRONLY | O_CLOEXEC);

    g_assert_cmpint(pwrite(fd, zeros, sizeof zeros, (number - 1) * (off_t)sizeof zeros), ==,
                    sizeof zeros);
    close(fd);
}

gint64 file_size(const char *path)
{
    struct stat file;

    g_assert_no_errno(stat(path, &file));
    return file.st_size;
}
