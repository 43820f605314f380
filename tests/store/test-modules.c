/* The parts of daemon/store that have logic of their own, without a daemon. */
#include "../support/stores.h"

#include "store/removal.h"
#include "store/salvage.h"
#include "store/scores.h"
#include "store/storefile.h"
#include "store/verify.h"

#include <fcntl.h>

static Database *open_store(void)
{
    g_autoptr(GError) error = NULL;
    Database *database = database_open("store.db", FALSE, &error);

    g_assert_no_error(error);
    g_assert_null(database_damage(database));
    return database;
}

static void commit(Database *database)
{
    g_autoptr(GError) error = NULL;

    database_commit(database, &error);
    g_assert_no_error(error);
}

static gint64 ask(Database *database, const char *sql)
{
    return database_number(database, database_query(database, sql, ""));
}

static Record *new_record(const char *game)
{
    g_autoptr(json_t) options = json_object();

    return record_new(game, 1, 7, options, NULL);
}

static gint64 add_match(Database *database, const char *game, const char *name)
{
    const gint64 id = store_next_id(database);
    g_autofree char *usual = g_strdup_printf("m%d", (int)id);
    g_autoptr(Record) record = new_record(game);

    store_add(database, id, name ? name : usual, record);
    store_update(database, id, record, 0, 0);
    return id;
}

/* Adds a move long enough to make a chunk. */
static void set_result(Database *database, gint64 id, Status status, gint64 score)
{
    g_autoptr(Record) record = store_load(database, id);
    g_autofree char *move = g_strnfill(STORE_CHUNK_SIZE, 'x');
    const gsize stored = record->moves->len;

    record_add_move(record, move);
    record->progress.status = status;
    record->progress.score = score;
    store_update(database, id, record, stored, stored);
}

static Verdict verify_file(const char *path, gint64 *matches, char **why)
{
    shell_ok("cp %s copy.db", path);

    g_auto(Fd) fd = disk_open("copy.db", O_RDWR);
    return verify_copy("copy.db", fd, NULL, matches, why);
}

static void assert_sound(const char *path, gint64 expected)
{
    g_autofree char *why = NULL;
    gint64 matches = 0;

    verify_file(path, &matches, &why);
    g_assert_cmpstr(why, ==, NULL);
    g_assert_cmpint(matches, ==, expected);
}

/* Chunks */

/* Moves of `length` bytes in all, which go on from the first `kept` with another letter. */
static Record *record_of_length(gsize length, gsize kept)
{
    Record *record = new_record("g");

    while (length - record->moves->len >= 2) {
        const gsize at = record->moves->len;

        record_add_move(record,
                        length - at == 3 ? (at < kept ? "aa" : "bb") : (at < kept ? "a" : "b"));
    }
    return record;
}

static gsize common_length(const char *a, const char *b)
{
    gsize length = 0;

    while (a[length] != '\0' && a[length] == b[length])
        length++;
    return length;
}

static void check_change(Database *database, gsize before, gsize kept, gsize after)
{
    g_autoptr(Record) first = record_of_length(before, before);
    g_autoptr(Record) second = record_of_length(after, kept);
    const gint64 id = add_match(database, "g", NULL);

    store_update(database, id, first, 0, 0);
    store_update(database, id, second, before,
                 common_length(first->moves->str, second->moves->str));
    commit(database);

    g_autoptr(Record) loaded = store_load(database, id);
    g_assert_nonnull(loaded);
    g_assert_cmpstr(loaded->moves->str, ==, second->moves->str);
    g_assert_cmpuint(loaded->progress.turn, ==, second->progress.turn);
    g_assert_true(verify_match(database, id));
    store_remove(database, id);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM chunks"), ==, 0);
}

/* Growing, taking back and playing on, from and to either side of each boundary. */
static void test_chunk_boundaries(void)
{
    static const gsize lengths[] = {0, 2, 126, 127, 128, 129, 130, 255, 256, 257, 384, 700};
    g_autoptr(Database) database = database_open_scratch(":memory:");

    for (gsize a = 0; a < G_N_ELEMENTS(lengths); a++)
        for (gsize kept = 0; kept <= a; kept++)
            for (gsize b = kept; b < G_N_ELEMENTS(lengths); b++)
                check_change(database, lengths[a], lengths[kept], lengths[b]);
}

static void test_a_move_writes_one_row(void)
{
    g_autoptr(Database) database = database_open_scratch(":memory:");
    g_autoptr(Record) record = record_of_length(1000, 1000);
    const gint64 id = add_match(database, "g", NULL);

    store_update(database, id, record, 0, 0);

    const gint64 before = ask(database, "SELECT total_changes()");
    record_add_move(record, "c");
    store_update(database, id, record, 1000, 1000);
    g_assert_cmpint(ask(database, "SELECT total_changes()") - before, ==, 1);
}

static void test_spoilt_rows_are_damage(void)
{
    static const char *const faults[] = {
        "DELETE FROM chunks WHERE number = 1",
        "UPDATE chunks SET moves = zeroblob(128) WHERE number = 1",
        "UPDATE matches SET tail = CAST(tail || 'x' AS BLOB)",
        "UPDATE matches SET status = 4",
        "UPDATE setups SET map = CAST(x'616263006465666768696a6b6c6d6e6f70' AS TEXT)",
        "UPDATE setups SET options = '[]'",
        "DELETE FROM setups",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Database) database = database_open_scratch(":memory:");
        g_autoptr(Record) record = record_of_length(400, 400);

        store_update(database, add_match(database, "g", NULL), record, 0, 0);
        database_write(database, faults[i], "");
        commit(database);
        g_assert_null(store_load(database, 1));
        assert_contains(database_damage(database), "gamectl repair");
    }
}

/* The log */

/* A transaction too large for the cache has SQLite go back and rewrite its frames' headers. */
static void test_log_is_whole_at_each_commit(void)
{
    g_autoptr(Database) database = open_store();
    g_autoptr(Record) record = record_of_length(20000, 0);

    database_write(database, "PRAGMA cache_size = 10", "");
    for (gint64 count = 1; count <= 8; count++) {
        store_update(database, add_match(database, "g", NULL), record, 0, 0);
        store_update(database, count, record, record->moves->len, 0);
        commit(database);
        shell_ok("cp store.db a.db && cp store.db-wal a.db-wal");
        g_assert_cmpint(store_sql("a.db", "SELECT matches FROM summary"), ==, count);
        assert_sound("a.db", count);
    }
}

static void test_overwritten_during_a_checkpoint(void)
{
    make_store("store.db", 1);
    make_store("other.db", 2);
    store_sql("other.db", "PRAGMA schema_version = 70000");

    StoreFile *file = storefile_new("store.db", "store.db");
    g_assert_true(storefile_open(file, NULL));
    g_assert_true(storefile_begin_change(file));
    g_assert_cmpint(store_sql("store.db", "SELECT matches FROM summary"), ==, 1);
    storefile_end_change(file);
    g_assert_true(storefile_begin_change(file));
    shell_ok("cp other.db store.db");
    storefile_end_change(file);
    g_assert_cmpint(storefile_state(file), ==, FILE_OVERWRITTEN);
    storefile_free(file);
}

/* Scans */

static gboolean append_name(const Row *row, gpointer names)
{
    g_string_append_printf(names, "%s ", row->name);
    return TRUE;
}

/* With a deadline that is past, each step is as short as can be. */
static void test_scan_in_slices(void)
{
    make_store("store.db", 2500);

    g_autoptr(Database) database = open_store();
    for (int kind = 0; kind < 3; kind++) {
        const Scan start = {.filter = {"oregon", STATUS_QUIT, G_MAXINT64},
                            .prefix = kind > 0 ? "oregon-1" : NULL,
                            .is_reversed = kind == 2};
        g_auto(Scan) whole = start;
        g_auto(Scan) sliced = start;
        g_autoptr(GString) expected = g_string_new(NULL);
        g_autoptr(GString) names = g_string_new(NULL);
        const char *const beginnings[] = {"oregon-3 oregon-6 ", "oregon-1002 oregon-1005 ",
                                          "oregon-1998 oregon-1995 "};
        int steps = 1;

        scan_step(&whole, database, G_MAXINT64, append_name, expected, NULL);
        while (scan_step(&sliced, database, 0, append_name, names, NULL) == STEP_MORE)
            steps++;
        g_assert_cmpint(steps, >, 10);
        g_assert_true(g_str_has_prefix(expected->str, beginnings[kind]));
        g_assert_cmpstr(names->str, ==, expected->str);
    }
}

/* Scores */

static void assert_scores_are_true(Database *database)
{
    Scoring *scoring = scoring_new(database);

    commit(database);
    while (scoring_step(scoring, 0, NULL) == STEP_MORE)
        continue;

    const Score *score = g_hash_table_lookup(scoring_result(scoring), "oregon");
    g_assert_cmpint(score->finished, ==, ask(database, "SELECT sum(status != 0) FROM matches"));
    g_assert_cmpint(score->won, ==, ask(database, "SELECT sum(status = 1) FROM matches"));
    g_assert_cmpint(score->best_score, ==,
                    ask(database, "SELECT max(score) FROM matches WHERE status != 0"));
    g_assert_cmpint(
        store_find(database, score->best_match), ==,
        ask(database, "SELECT id FROM matches WHERE status != 0 ORDER BY score DESC, id"));
    scoring_free(scoring);
}

static void test_scores_follow_changes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static const gint64 ids[] = {1, 3, 4095, 4096, 4097, 8191, 8192, 8193, 9000};

    make_store("store.db", 9000);

    Database *database = open_store();
    assert_scores_are_true(database);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM tallies"), ==, 2);
    for (int i = 0; i < 60; i++) {
        set_result(database, ids[g_rand_int_range(random, 0, G_N_ELEMENTS(ids))],
                   g_rand_int_range(random, 0, 4), g_rand_int_range(random, -2, 5));
        assert_scores_are_true(database);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        store_remove(database, ids[i]);
        assert_scores_are_true(database);
    }

    /* An ordinary move leaves the tallies be. */
    set_result(database, 2, STATUS_PLAYING, 9);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM tallies"), ==, 2);
    commit(database);
    database_close(database);

    /* As the first release would end a match. */
    store_sql("store.db", "UPDATE matches SET status = 1, score = 50 WHERE id = 2");
    database = open_store();
    assert_scores_are_true(database);
    database_close(database);
}

/* Removal */

static Step finish_removal(Removal *removal)
{
    Step step = STEP_MORE;

    while (step == STEP_MORE)
        step = removal_step(removal, 0, NULL);
    return step;
}

#define QUITTERS (&(Filter){.status = STATUS_QUIT, .updated_by = G_MAXINT64})

/* Each round changes matches on both sides of wherever the copying has come to. */
static void test_changes_during_a_removal(void)
{
    make_store("store.db", 6000);

    Database *database = open_store();
    Removal *removal = removal_new(database, QUITTERS);
    gint64 rounds = 0;

    while (removal_step(removal, 0, NULL) == STEP_MORE) {
        g_autofree char *name = g_strdup_printf("oregon-%d", (int)(3 * (rounds % 1000) + 2));

        g_assert_false(removal_has_happened(removal));
        g_assert_cmpint(store_count(database), ==, 6000);
        set_result(database, 1, STATUS_PLAYING, ++rounds);
        set_result(database, 5998, STATUS_PLAYING, rounds);
        if (rounds % 10 == 0)
            set_result(database, 3 * (rounds / 10), STATUS_PLAYING, 0);
        store_remove(database, store_find(database, name));
        store_set_current(database, add_match(database, "new", name));
        commit(database);
    }
    g_assert_cmpint(rounds, >, 1000);
    g_assert_cmpint(removal_count(removal), ==, 2000 - rounds / 10);
    g_assert_cmpint(store_count(database), ==, 4000 + rounds / 10);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM matches WHERE status = 3"), ==, 0);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM matches WHERE game = 'new'"), ==, 1000);
    g_assert_cmpint(ask(database, "SELECT sum(turn) FROM matches WHERE id IN (1, 5998)"), ==,
                    2 * rounds);
    g_assert_cmpint(ask(database, "SELECT current FROM summary"), ==, 6000 + rounds);
    removal_free(removal);
    database_close(database);
    assert_sound("store.db", 4000 + rounds / 10);
}

static void test_removals_at_once(void)
{
    make_store("store.db", 6000);

    Database *database = open_store();
    Removal *some = removal_new(database, QUITTERS);
    Removal *all = removal_new(database, &FILTER_ALL);
    Removal *one = removal_new(database, NULL);

    for (int i = 0; i < 150; i++) {
        g_assert_cmpint(removal_step(some, 0, NULL), ==, STEP_MORE);
        g_assert_cmpint(removal_step(all, 0, NULL), ==, STEP_MORE);
    }
    removal_add(one, 3, "oregon-3");
    g_assert_cmpint(finish_removal(one), ==, STEP_DONE);
    add_match(database, "g", "later");
    commit(database);
    while (!removal_has_happened(all)) {
        removal_step(some, 0, NULL);
        removal_step(all, 0, NULL);
    }
    g_assert_cmpint(finish_removal(some), ==, STEP_DONE);
    g_assert_cmpint(removal_count(one) + removal_count(some) + removal_count(all), ==, 6000);
    removal_free(one);
    removal_free(some);
    removal_free(all);
    database_close(database);
    assert_sound("store.db", 1);
}

static void test_a_removal_given_up(void)
{
    make_store("store.db", 6000);

    Database *database = open_store();
    Removal *removal = removal_new(database, &FILTER_ALL);

    while (removal_progress(database) < 0.7)
        g_assert_cmpint(removal_step(removal, 0, NULL), ==, STEP_MORE);
    removal_free(removal);
    database_close(database);
    assert_output("store.db", "ls");
    assert_sound("store.db", 6000);
}

/* Checking and salvage */

static void test_what_the_check_refuses(void)
{
    static const char *const faults[][2] = {
        {"CREATE TRIGGER t AFTER INSERT ON matches BEGIN DELETE FROM setups; END", "tables"},
        {"DROP TABLE chunks", "tables"},
        {"DELETE FROM summary", "summary"},
        {"UPDATE summary SET matches = 999", "count"},
        {"UPDATE summary SET last_id = 999", "ids"},
        {"INSERT INTO chunks VALUES (2000, 0, x'00')", "no match"},
        {"UPDATE chunks SET number = 1", "oregon-1000"},
        {"UPDATE matches SET turn = 5 WHERE id = 7", "oregon-7"},
        {"UPDATE matches SET name = 'a\"b' WHERE id = 7", "cannot be read"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *why = NULL;
        gint64 matches = 0;

        make_store("store.db", 1000);
        store_sql("store.db", "%s", faults[i][0]);
        g_assert_cmpint(verify_file("store.db", &matches, &why), ==, VERDICT_DAMAGED);
        assert_contains(why, faults[i][1]);
    }
}

static json_t *salvage_file(const char *path)
{
    g_auto(Fd) fd = disk_open(path, O_RDONLY);

    write_file("saved.db", "");

    g_autoptr(Database) to = database_open_scratch("saved.db");
    return salvage(fd, to, NULL, NULL);
}

/* No page costs more than the matches that have a row in it, and the rest are as they were. */
static void test_every_page_wiped(void)
{
    enum {
        MATCHES = 200
    };
    int harmless = 0;

    make_store("good.db", MATCHES);
    store_sql("good.db", "UPDATE setups SET map = hex(randomblob(2000)) WHERE match = 9");
    for (gint64 page = 1; page <= file_size("good.db") / STORE_PAGE_SIZE; page++) {
        shell_ok("cp good.db bad.db");
        wipe_page("bad.db", page);

        g_autoptr(json_t) result = salvage_file("bad.db");
        const gint64 saved = jsontext_get_integer(result, "saved");
        g_assert_cmpint(saved, >=, MATCHES - 40);
        g_assert_cmpint(jsontext_get_integer(result, "lost"), ==, MATCHES - saved);
        g_assert_cmpint(json_array_size(json_object_get(result, "lost_matches")), ==,
                        MATCHES - saved);
        assert_sound("saved.db", saved);
        g_assert_cmpint(
            store_sql("saved.db",
                      "ATTACH 'good.db' AS good; SELECT count(*) FROM (SELECT * FROM matches, "
                      "setups ON match = id EXCEPT SELECT * FROM good.matches, good.setups ON "
                      "match = id)"),
            ==, 0);
        harmless += saved == MATCHES;
    }
    /* The schema, the roots of the trees, and the index of names. */
    g_assert_cmpint(harmless, >=, 8);
}

static void test_removed_matches_stay_removed(void)
{
    make_store("bad.db", 1000);
    store_sql("bad.db", "PRAGMA secure_delete = OFF; DELETE FROM matches; DELETE FROM setups;"
                        "DELETE FROM chunks; UPDATE summary SET matches = 0");

    g_autoptr(json_t) result = salvage_file("bad.db");
    g_assert_cmpint(jsontext_get_integer(result, "saved"), ==, 0);
    g_assert_cmpint(store_sql("saved.db", "SELECT last_id FROM summary"), ==, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chunks/boundaries", test_chunk_boundaries);
    g_test_add_func("/chunks/a-move-writes-one-row", test_a_move_writes_one_row);
    g_test_add_func("/chunks/spoilt-rows-are-damage", test_spoilt_rows_are_damage);
    sandbox_add_test("/log/whole-at-each-commit", test_log_is_whole_at_each_commit);
    sandbox_add_test("/log/overwritten-during-a-checkpoint", test_overwritten_during_a_checkpoint);
    sandbox_add_test("/scan/in-slices", test_scan_in_slices);
    sandbox_add_test("/scores/follow-changes", test_scores_follow_changes);
    sandbox_add_slow_test("/removal/changes-meanwhile", test_changes_during_a_removal);
    sandbox_add_test("/removal/several-at-once", test_removals_at_once);
    sandbox_add_test("/removal/given-up", test_a_removal_given_up);
    sandbox_add_test("/verify/what-is-refused", test_what_the_check_refuses);
    sandbox_add_test("/salvage/every-page-wiped", test_every_page_wiped);
    sandbox_add_test("/salvage/removed-stay-removed", test_removed_matches_stay_removed);
    return g_test_run();
}
