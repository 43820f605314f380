/* One bit of a store is flipped at a time. Whatever is then read is as it was stored, or else it is
 * refused. */
#include "../support/stores.h"

#include "store/check.h"
#include "store/salvage.h"
#include "store/scan.h"

enum {
    MATCHES = 12,
};

typedef struct {
    char *rows[MATCHES + 1]; /* by id */
    char *records[MATCHES + 1];
    char *current;
    int rows_seen;
} Contents;

static void contents_clear(Contents *contents)
{
    for (int id = 1; id <= MATCHES; id++) {
        g_free(contents->rows[id]);
        g_free(contents->records[id]);
    }
    g_free(contents->current);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contents, contents_clear)

static gboolean note_row(const Row *row, gpointer data)
{
    Contents *contents = data;

    g_assert_true(row->id >= 1 && row->id <= MATCHES && !contents->rows[row->id]);
    contents->rows[row->id] =
        g_strdup_printf("%s %s %d %d %d %d %d", row->name, row->game, row->status, (int)row->turn,
                        (int)row->score, (int)row->updated, (int)row->aids);
    contents->rows_seen++;
    return TRUE;
}

/* As a daemon that has not checked the store would find the match, by its name. */
static char *read_record(Database *database, int number)
{
    g_autofree char *name = g_strdup_printf("m%d", number);
    const gint64 id = store_find(database, name);
    g_autoptr(Record) record = id ? store_load(database, id, name, &(Stored){0}) : NULL;
    g_autofree char *options = record ? json_dumps(record->options, 0) : NULL;

    database_roll_back(database);
    g_assert_true(id == 0 || id == number);
    return record ? g_strdup_printf("%s %u %" G_GUINT64_FORMAT " %s %s %s %d %d", record->game,
                                    record->rules, record->seed, options, record->map,
                                    record->moves->str, record->progress.status,
                                    (int)record->progress.score)
                  : NULL;
}

/* Returns whether the store passes its check. */
static gboolean read_contents(const char *path, Contents *contents)
{
    g_autoptr(Database) database = check_open(path, OPEN_COPY);
    Scan scan = {.filter = FILTER_ALL};

    if (database->failure)
        return FALSE;
    for (int id = 1; id <= MATCHES; id++)
        contents->records[id] = read_record(database, id);
    scan_step(&scan, database, G_MAXINT64, note_row, contents, NULL);
    contents->current = store_current(database);
    database_roll_back(database);
    check_everything(database, NULL);
    return !database->failure;
}

/* Returns how many matches it has. */
static int count_as_stored(const Contents *found, const Contents *good)
{
    int count = 0;

    for (int id = 1; id <= MATCHES; id++) {
        if (found->rows[id])
            g_assert_cmpstr(found->rows[id], ==, good->rows[id]);
        if (found->records[id])
            g_assert_cmpstr(found->records[id], ==, good->records[id]);
        count += found->rows[id] && found->records[id];
    }
    if (found->current)
        g_assert_cmpstr(found->current, ==, good->current);
    return count;
}

static void check_repair(const Contents *good)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Workdir) work = workdir_open("work", "", NULL, &error);
    g_autoptr(json_t) result = salvage("bad.db", work, NULL, &error);
    g_auto(Contents) saved = {0};

    g_assert_no_error(error);
    g_assert_true(read_contents(work->saved, &saved));
    g_assert_cmpint(count_as_stored(&saved, good), ==, jsontext_get_integer(result, "saved"));
}

static void test_flips(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(Contents) good = {0};
    g_autofree char *bytes = NULL;
    gsize length = 0;
    int refused = 0;

    shell_ok("for i in 1 3 5 7 9 11; do echo new ninja --seed $i --name m$i; echo move 1 2;"
             "echo new oregon --seed $i --name m$((i + 1)); yes 'move left\nmove right' | "
             "head -$((i * 6)); done | gamectl batch && gamectl use m2 && gamectl backup good.db");
    g_assert_true(read_contents("good.db", &good));
    g_assert_cmpint(count_as_stored(&good, &good), ==, MATCHES);
    g_assert_true(g_file_get_contents("good.db", &bytes, &length, NULL));
    for (int round = 0; round < (g_test_slow() ? 6000 : 500); round++) {
        guint8 *byte = (guint8 *)bytes + g_rand_int_range(random, 0, (gint32)length);
        const guint8 bit = 1 << g_rand_int_range(random, 0, 8);
        g_auto(Contents) found = {0};

        *byte ^= bit;
        g_assert_true(g_file_set_contents_full("bad.db", bytes, (gssize)length,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        *byte ^= bit;

        const gboolean is_sound = read_contents("bad.db", &found);
        const int count = count_as_stored(&found, &good);
        if (is_sound)
            g_assert_cmpint(count, ==, MATCHES);
        else
            check_repair(&good);
        refused += !is_sound;
    }
    g_test_message("%d flips were refused, and the rest changed no match", refused);
    g_assert_cmpint(refused, >, 100);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sandbox_add_test("/flips/one-bit-at-a-time", test_flips);
    return g_test_run();
}
