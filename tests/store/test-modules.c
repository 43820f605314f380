/* The parts of daemon/store that have logic of their own, without a daemon. */
#include "../support/stores.h"

#include "store/check.h"
#include "store/removal.h"
#include "store/salvage.h"
#include "store/scan.h"
#include "store/storefile.h"

#include <stdio.h>

static StoreFile *open_store(void)
{
    g_autoptr(GError) error = NULL;
    StoreFile *file = storefile_open("store.db", &error);

    g_assert_no_error(error);
    g_assert_true(storefile_start(file, FALSE, NULL, NULL));
    g_assert_null(storefile_database(file)->damage);
    return file;
}

static void commit(Database *database)
{
    g_autoptr(GError) error = NULL;

    database_commit(database, &error);
    g_assert_no_error(error);
}

static gint64 ask(Database *database, const char *sql)
{
    return database_number(database, sql, "");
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
    Stored stored;

    store_add(database, id, name ? name : usual, record, &stored);
    store_update(database, id, name ? name : usual, record, &stored);
    return id;
}

/* Stores `record` as the match, whose moves stay as far as the two have them in common. */
static void replace_moves(Database *database, gint64 id, const Record *record)
{
    g_autoptr(Query) query = store_query_row(database, id);
    Stored stored;
    Row row;

    g_assert_true(database_step(database, query) && store_read_row(database, query, &row));

    g_autofree char *name = g_strdup(row.name);
    sqlite3_reset(query);

    g_autoptr(Record) old = store_load(database, id, name, &stored);
    for (stored.unchanged = 0; stored.unchanged < stored.length; stored.unchanged++)
        if (old->moves->str[stored.unchanged] != record->moves->str[stored.unchanged])
            break;
    store_update(database, id, name, record, &stored);
}

static Record *load(Database *database, gint64 id)
{
    return store_load(database, id, "any", &(Stored){0});
}

/* Adds a move long enough to make a chunk. */
static void set_result(Database *database, gint64 id, Status status, gint64 score)
{
    g_autoptr(Record) record = load(database, id);
    g_autofree char *move = g_strnfill(STORE_CHUNK_SIZE, 'x');

    record_add_move(record, move);
    record->progress.status = status;
    record->progress.score = score;
    replace_moves(database, id, record);
}

static Database *check_file(const char *path)
{
    Database *database = check_open(path, OPEN_COPY);

    check_everything(database, NULL);
    return database;
}

static void assert_sound(const char *path, gint64 expected)
{
    g_autoptr(Database) database = check_file(path);

    g_assert_cmpstr(database->failure, ==, NULL);
    g_assert_cmpint(store_count(database), ==, expected);
}

/* Leaves in `crashed` what `kill -9` would now. */
static void copy_as_crashed(void)
{
    shell_ok("rm -rf crashed && mkdir crashed && cp store.db store.db-wal crashed");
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

static void check_change(Database *database, gsize before, gsize kept, gsize after)
{
    g_autoptr(Record) first = record_of_length(before, before);
    g_autoptr(Record) second = record_of_length(after, kept);
    const gint64 id = add_match(database, "g", NULL);

    replace_moves(database, id, first);
    replace_moves(database, id, second);
    commit(database);

    g_autoptr(Record) loaded = load(database, id);
    g_assert_nonnull(loaded);
    g_assert_cmpstr(loaded->moves->str, ==, second->moves->str);
    g_assert_cmpuint(loaded->progress.turn, ==, second->progress.turn);
    store_remove(database, id);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM chunks"), ==, 0);
}

/* Growing, taking back and playing on, from and to either side of each boundary. */
static void test_chunk_boundaries(void)
{
    static const gsize lengths[] = {0, 2, 126, 127, 128, 129, 130, 255, 256, 257, 384, 700};
    g_autoptr(Database) database = database_create(":memory:");

    for (gsize a = 0; a < G_N_ELEMENTS(lengths); a++)
        for (gsize kept = 0; kept <= a; kept++)
            for (gsize b = kept; b < G_N_ELEMENTS(lengths); b++)
                check_change(database, lengths[a], lengths[kept], lengths[b]);
}

static void test_a_move_writes_one_row(void)
{
    g_autoptr(Database) database = database_create(":memory:");
    g_autoptr(Record) record = record_of_length(1000, 1000);
    const gint64 id = add_match(database, "g", NULL);

    replace_moves(database, id, record);

    const gint64 before = ask(database, "SELECT total_changes()");
    record_add_move(record, "c");
    replace_moves(database, id, record);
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
        "UPDATE chunks SET number = 7 WHERE number = 2",
        "UPDATE chunks SET moves = CAST(replace(moves, 'a', 'b') AS BLOB) WHERE number = 0",
        "UPDATE matches SET tail = CAST(replace(tail, 'a', 'b') AS BLOB)",
        "UPDATE matches SET name = 'm2'",
        "UPDATE matches SET game = 'h'",
        "UPDATE matches SET status = 1",
        "UPDATE matches SET score = 1",
        "UPDATE matches SET updated = 1",
        "UPDATE matches SET aids = 1",
        "UPDATE matches SET row_sum = NULL",
        "UPDATE setups SET rules = 2",
        "UPDATE setups SET seed = 8",
        "UPDATE setups SET options = '{ }'",
        "UPDATE setups SET map = ''",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(Database) database = database_create(":memory:");
        g_autoptr(Record) record = record_of_length(400, 400);

        replace_moves(database, add_match(database, "g", NULL), record);
        database_write(database, faults[i], "");
        commit(database);
        g_assert_null(load(database, 1));
        g_assert_nonnull(database->damage);
    }
}

/* The log */

/* A transaction too large for the cache has SQLite go back and rewrite its frames' headers. */
static void test_log_is_whole_at_each_commit(void)
{
    g_autoptr(StoreFile) file = open_store();
    Database *database = storefile_database(file);
    g_autoptr(Record) record = record_of_length(20000, 0);
    g_autoptr(Record) other = record_of_length(20000, 20000);

    database_write(database, "PRAGMA cache_size = 10", "");
    for (gint64 count = 1; count <= 8; count++) {
        replace_moves(database, add_match(database, "g", NULL), record);
        replace_moves(database, count, other);
        commit(database);
        copy_as_crashed();
        assert_sound("crashed/store.db", count);
    }
}

static void change_at_random(Database *database, GRand *random)
{
    const gint64 last_id = store_next_id(database) - 1;
    const gint64 id = database_number(database, "SELECT min(id) FROM matches WHERE id >= ?", "i",
                                      (gint64)g_rand_int_range(random, 0, (gint32)last_id + 1));
    const int kind = g_rand_int_range(random, 0, 4);

    if (id == 0 || kind == 0)
        for (int count = g_rand_int_range(random, 1, 60); count > 0; count--)
            add_match(database, "g", NULL);
    else if (kind == 1)
        store_remove(database, id);
    else
        set_result(database, id, STATUS_PLAYING, 1);
    commit(database);
}

static gint64 count_lacking(const char *store, const char *other)
{
    return store_sql(other,
                     "ATTACH '%s' AS store; SELECT count(*) FROM"
                     " (SELECT name FROM main.matches EXCEPT SELECT name FROM store.matches)",
                     store);
}

/* The two never pass, and a repair keeps all that the file has. */
static void test_older_files_under_a_log(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int round = 0; round < (g_test_slow() ? 100 : 12); round++) {
        g_autoptr(GError) error = NULL;

        for (int session = 0; session < 3; session++) {
            if (session == 1)
                shell_ok("cp store.db older.db");

            g_autoptr(StoreFile) file = open_store();
            for (int count = g_rand_int_range(random, 1, 4); count > 0; count--)
                change_at_random(storefile_database(file), random);
            if (session == 2)
                copy_as_crashed();
        }
        shell_ok("cp older.db crashed/store.db");

        StoreFile *file = storefile_open("crashed/store.db", NULL);
        g_assert_true(storefile_start(file, FALSE, NULL, NULL));
        g_assert_nonnull(storefile_database(file)->damage);
        storefile_close(file);
        shell_ok("cmp older.db crashed/store.db");

        g_autoptr(Workdir) work = workdir_open("work", "", NULL, &error);
        g_autoptr(json_t) result = salvage("crashed/store.db", work, NULL, &error);
        g_assert_no_error(error);
        assert_sound(work->saved, jsontext_get_integer(result, "saved"));
        g_assert_cmpint(count_lacking(work->saved, "older.db"), ==, 0);
    }
}

/* The log has only a page that lies past the older file's end. */
static void test_shorter_file_under_a_log(void)
{
    for (int session = 0; session < 3; session++) {
        g_autoptr(StoreFile) file = open_store();
        Database *database = storefile_database(file);

        if (session == 1)
            shell_ok("cp store.db older.db");
        for (int i = 0; session < 2 && i < 100; i++)
            add_match(database, "g", NULL);
        if (session == 2)
            set_result(database, 200, STATUS_PLAYING, 1);
        commit(database);
        copy_as_crashed();
    }
    shell_ok("cp older.db crashed/store.db");

    g_autoptr(StoreFile) file = storefile_open("crashed/store.db", NULL);
    g_assert_true(storefile_start(file, FALSE, NULL, NULL));
    g_assert_nonnull(storefile_database(file)->damage);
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

    g_autoptr(Database) database = check_open("store.db", OPEN_COPY);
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
    g_autoptr(GHashTable) scores = scores_new();
    Scan scan = {.filter = FILTER_ALL};

    commit(database);
    while (scan_step(&scan, database, 0, scores_add_row, scores, NULL) == STEP_MORE)
        continue;

    const Score *score = g_hash_table_lookup(scores, "oregon");
    g_assert_cmpint(score->finished, ==, ask(database, "SELECT sum(status != 0) FROM matches"));
    g_assert_cmpint(score->won, ==, ask(database, "SELECT sum(status = 1) FROM matches"));
    g_assert_cmpint(score->best_score, ==,
                    ask(database, "SELECT max(score) FROM matches WHERE status != 0"));
    g_assert_cmpint(
        store_find(database, score->best_match), ==,
        ask(database, "SELECT id FROM matches WHERE status != 0 ORDER BY score DESC, id"));
}

static void test_scores_follow_changes(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    static const gint64 ids[] = {1, 3, 63, 64, 65, 127, 128, 129, 900};

    make_store("store.db", 900);

    g_autoptr(StoreFile) file = open_store();
    Database *database = storefile_database(file);
    for (int i = 0; i < 60; i++) {
        assert_scores_are_true(database);
        set_result(database, ids[g_rand_int_range(random, 0, G_N_ELEMENTS(ids))],
                   g_rand_int_range(random, 0, 4), g_rand_int_range(random, -2, 5));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        store_remove(database, ids[i]);
        assert_scores_are_true(database);
    }
}

/* Removal */

#define QUITTERS (&(Filter){.status = STATUS_QUIT, .updated_by = G_MAXINT64})

static void count_removed(G_GNUC_UNUSED gint64 id, G_GNUC_UNUSED const char *name, gpointer count)
{
    ++*(gint64 *)count;
}

/* Each round changes matches on both sides of wherever the removal has come to. */
static void test_changes_during_a_removal(void)
{
    make_store("store.db", 6000);

    StoreFile *file = open_store();
    Database *database = storefile_database(file);
    gint64 removed = 0;
    gint64 rounds = 0;
    g_autoptr(Removal) removal = removal_new(database, QUITTERS, count_removed, &removed);

    while (removal_step(removal, 0, NULL) == STEP_MORE) {
        g_autofree char *name = g_strdup_printf("oregon-%d", (int)(3 * rounds + 2));

        set_result(database, 1, STATUS_PLAYING, ++rounds);
        if (rounds <= 50)
            set_result(database, 6003 - 3 * rounds, STATUS_PLAYING, 0);
        store_remove(database, store_find(database, name));
        set_result(database, add_match(database, "new", name), STATUS_QUIT, 0);
        commit(database);
    }
    g_assert_cmpint(rounds, >, 50);
    g_assert_cmpint(removed, ==, 2000 - 50);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM matches WHERE status = 3"), ==, rounds);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM matches WHERE game = 'new'"), ==, rounds);
    g_assert_cmpint(ask(database, "SELECT turn FROM matches WHERE id = 1"), ==, rounds);
    storefile_close(file);
    assert_sound("store.db", 4000 + 50);
}

static void test_removals_at_once(void)
{
    make_store("store.db", 6000);

    StoreFile *file = open_store();
    Database *database = storefile_database(file);
    gint64 removed = 0;
    g_autoptr(Removal) some = removal_new(database, QUITTERS, count_removed, &removed);
    g_autoptr(Removal) all = removal_new(database, &FILTER_ALL, count_removed, &removed);
    g_autoptr(Removal) named = removal_new(database, NULL, count_removed, &removed);
    Removal *going[] = {some, all, named};

    for (gint64 id = 6000; id > 0; id -= 4)
        removal_add(named, id, "any");
    add_match(database, "g", "later");
    commit(database);
    for (gsize i = 0; going[0] || going[1] || going[2]; i = (i + 1) % G_N_ELEMENTS(going))
        if (going[i] && removal_step(going[i], 0, NULL) != STEP_MORE)
            going[i] = NULL;
    g_assert_cmpint(removed, ==, 6000);
    g_assert_cmpint(ask(database, "SELECT count(*) FROM sqlite_master WHERE type = 'table'"), ==,
                    4);
    storefile_close(file);
    assert_sound("store.db", 1);
}

/* The start takes up both. It spares what came into the filter behind the one, or since. */
static void test_removals_are_resumed(void)
{
    make_store("store.db", 6000);

    StoreFile *file = open_store();
    Database *database = storefile_database(file);
    g_autoptr(Removal) filtered = removal_new(database, QUITTERS, NULL, NULL);
    g_autoptr(Removal) named = removal_new(database, NULL, NULL, NULL);

    for (gint64 id = 2; id <= 6000; id += 3)
        removal_add(named, id, "any");
    g_assert_cmpint(removal_step(named, 0, NULL), ==, STEP_MORE);
    g_assert_cmpint(removal_step(filtered, 0, NULL), ==, STEP_MORE);
    database_write(database, "UPDATE matches SET status = 3 WHERE id IN (1, 5998)", "");
    database_write(database, "UPDATE gamed_removals SET time = 1750000000", "");
    database_write(database, "UPDATE matches SET updated = 1750000001 WHERE id = 5998", "");
    /* As when the clock has been put back. */
    database_write(database, "UPDATE matches SET updated = 4e9 WHERE id IN (5999, 6000)", "");
    database_write(database, "UPDATE matches SET row_sum = NULL", "");
    store_add_checksums(database);
    commit(database);
    storefile_close(file);

    storefile_close(open_store());
    assert_sound("store.db", 2000);
    g_assert_cmpint(store_sql("store.db", "SELECT sum(id) FROM matches WHERE status = 3"), ==,
                    5999);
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
        {"UPDATE matches SET name = 'a\"b' WHERE id = 7", "is not as it was stored"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        make_store("store.db", 1000);
        store_sql("store.db", "%s", faults[i][0]);

        g_autoptr(Database) database = check_file("store.db");
        g_assert_nonnull(database->damage);
        assert_contains(database->damage, faults[i][1]);
    }
}

static json_t *salvage_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Workdir) work = workdir_open("work", "", NULL, &error);
    json_t *result = salvage(path, work, NULL, &error);

    g_assert_no_error(error);
    g_assert_no_errno(rename(work->saved, "saved.db"));
    return result;
}

/* No page costs more than the matches that have a row in it, and the rest are as they were. */
static void test_every_page_wiped(void)
{
    enum {
        MATCHES = 200
    };
    int harmless = 0;

    make_old_store("store.db", MATCHES);
    store_sql("store.db", "UPDATE setups SET map = hex(randomblob(2000)) WHERE match = 9");
    storefile_close(open_store());
    g_assert_no_errno(rename("store.db", "good.db"));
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

/* The file is of another store, whose matches have the same ids and names as those in the log. */
static void test_strangers_are_both_kept(void)
{
    make_store("other.db", 300);
    {
        g_autoptr(StoreFile) file = open_store();

        add_match(storefile_database(file), "g", "oregon-1");
        add_match(storefile_database(file), "g", "mine");
        commit(storefile_database(file));
        copy_as_crashed();
    }
    shell_ok("cp other.db crashed/store.db");

    g_autoptr(json_t) result = salvage_file("crashed/store.db");
    assert_sound("saved.db", 302);
    g_assert_cmpint(count_lacking("saved.db", "other.db"), ==, 0);
    g_assert_cmpint(store_sql("saved.db", "SELECT count(*) FROM matches WHERE game = 'g' AND"
                                          " name != 'oregon-1'"),
                    ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chunks/boundaries", test_chunk_boundaries);
    g_test_add_func("/chunks/a-move-writes-one-row", test_a_move_writes_one_row);
    g_test_add_func("/chunks/spoilt-rows-are-damage", test_spoilt_rows_are_damage);
    sandbox_add_test("/log/whole-at-each-commit", test_log_is_whole_at_each_commit);
    sandbox_add_test("/log/older-files", test_older_files_under_a_log);
    sandbox_add_test("/log/a-shorter-file", test_shorter_file_under_a_log);
    sandbox_add_test("/scan/in-slices", test_scan_in_slices);
    sandbox_add_test("/scores/follow-changes", test_scores_follow_changes);
    sandbox_add_test("/removal/changes-meanwhile", test_changes_during_a_removal);
    sandbox_add_test("/removal/several-at-once", test_removals_at_once);
    sandbox_add_test("/removal/resumed", test_removals_are_resumed);
    sandbox_add_test("/check/what-is-refused", test_what_the_check_refuses);
    sandbox_add_test("/salvage/every-page-wiped", test_every_page_wiped);
    sandbox_add_test("/salvage/removed-stay-removed", test_removed_matches_stay_removed);
    sandbox_add_test("/salvage/strangers", test_strangers_are_both_kept);
    return g_test_run();
}
