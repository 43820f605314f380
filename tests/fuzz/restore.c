#include "restore.h"

#include "store/salvage.h"
#include "store/scan.h"
#include "store/verify.h"

#include <fcntl.h>
#include <unistd.h>

typedef struct {
    char *path;
    Fd fd;
} File;

static File file_new(const char *bytes, gsize length)
{
    File file = {.path = g_strdup("/dev/shm/gamed-fuzz-XXXXXX")};

    file.fd = g_mkstemp(file.path);
    if (file.fd < 0) {
        g_free(file.path);
        file.fd = g_file_open_tmp("gamed-fuzz-XXXXXX", &file.path, NULL);
    }
    g_assert_true(file.fd >= 0 && disk_write(file.fd, bytes, length, 0));
    return file;
}

static void file_clear(File *file)
{
    unlink(file->path);
    close(file->fd);
    g_free(file->path);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(File, file_clear)

static gboolean load_and_find(const Row *row, gpointer database)
{
    g_autoptr(Record) record = store_load(database, row->id);

    g_assert_nonnull(record);
    g_assert_cmpint(store_find(database, row->name), ==, row->id);
    return TRUE;
}

/* What passes the check can be read through. */
static gboolean check(const File *file)
{
    g_autofree char *why = NULL;
    gint64 matches = 0;

    if (verify_copy(file->path, file->fd, NULL, &matches, &why) != VERDICT_SOUND) {
        g_assert_nonnull(why);
        return FALSE;
    }

    g_autoptr(Database) database = database_open_scratch(file->path);
    Scan scan = {.filter = FILTER_ALL};
    g_assert_cmpint(scan_step(&scan, database, G_MAXINT64, load_and_find, database, NULL), ==,
                    STEP_DONE);
    return TRUE;
}

/* And whatever the bytes, what is salvaged from them passes it. */
void fuzz_restore(const char *bytes, gsize length)
{
    g_auto(File) given = file_new(bytes, length);
    g_auto(File) saved = file_new("", 0);
    Database *database = database_open_scratch(saved.path);
    g_autoptr(json_t) result = salvage(given.fd, database, NULL, NULL);

    database_close(database);
    g_assert_nonnull(result);
    g_assert_true(check(&saved));
    check(&given);
}
