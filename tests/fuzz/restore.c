#include "restore.h"

#include "store/check.h"
#include "store/salvage.h"
#include "store/scan.h"

#include <unistd.h>

static gboolean load_and_find(const Row *row, gpointer database)
{
    g_autoptr(Record) record = store_load(database, row->id, row->name, &(Stored){0});

    g_assert_nonnull(record);
    g_assert_cmpint(store_find(database, row->name), ==, row->id);
    return TRUE;
}

/* What passes the check can be read through. */
static gboolean check(const char *path)
{
    g_autoptr(Database) database = check_open(path, OPEN_COPY);
    Scan scan = {.filter = FILTER_ALL};

    check_everything(database, NULL);
    if (database->failure)
        return FALSE;
    g_assert_cmpint(scan_step(&scan, database, G_MAXINT64, load_and_find, database, NULL), ==,
                    STEP_DONE);
    return TRUE;
}

/* And whatever the bytes, what is salvaged from them passes it. */
void fuzz_restore(const char *bytes, gsize length)
{
    g_autofree char *path = g_build_filename(
        access("/dev/shm", W_OK) == 0 ? "/dev/shm" : g_get_tmp_dir(), "gamed-fuzz-XXXXXX", NULL);
    g_autoptr(GError) error = NULL;

    close(g_mkstemp(path));
    g_assert_true(g_file_set_contents_full(path, bytes, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                                           0600, NULL));

    g_autoptr(Workdir) work = workdir_open(path, "-work", NULL, &error);
    g_autoptr(json_t) result = salvage(path, work, NULL, &error);
    g_assert_no_error(error);
    g_assert_nonnull(result);
    g_assert_true(check(work->saved));
    check(path);
    unlink(path);
}
