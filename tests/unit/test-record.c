/* A match's record: its counts, cutting it, and its limits. */
#include "../support/sandbox.h"

#include "common/failure.h"
#include "game/record.h"

static Record *record_of(const char *lines)
{
    g_autoptr(json_t) options = json_pack("{ss}", "food", "5");
    Record *record = record_new("game", 2, 7, options, "a map\n");

    g_assert_true(record_add_lines(record, lines, strlen(lines)));
    return record;
}

static void assert_progress(const Record *record, guint turn, gsize length, gsize escapes)
{
    g_assert_cmpuint(record->progress.turn, ==, turn);
    g_assert_cmpuint(record->progress.length, ==, length);
    g_assert_cmpuint(record->moves->len, ==, length);
    g_assert_cmpuint(record->progress.escapes, ==, escapes);
}

static void test_record_counts(void)
{
    g_autoptr(Record) record = record_of("up\nsay \"a\"\n");

    assert_progress(record, 2, 11, 2);
    record_add_move(record, "\\");
    assert_progress(record, 3, 13, 3);
    g_assert_false(record_add_lines(record, "half", 4));
    g_assert_false(record_add_lines(record, "\xff\n", 2));
    g_assert_false(record_add_lines(record, "a\0b\n", 4));
    assert_progress(record, 3, 13, 3);
}

static void test_record_cut(void)
{
    static const gsize lengths[] = {0, 3, 11, 13};
    static const gsize escapes[] = {0, 0, 2, 3};
    g_autoptr(Record) record = record_of("up\nsay \"a\"\n\\\n");

    for (guint turn = 0; turn < G_N_ELEMENTS(lengths); turn++) {
        g_autoptr(Record) cut = record_new_cut(record, turn);

        g_assert_cmpuint(record_length_at(record, turn), ==, lengths[turn]);
        assert_progress(cut, turn, lengths[turn], escapes[turn]);
        g_assert_true(g_str_has_prefix(record->moves->str, cut->moves->str));
        g_assert_cmpstr(cut->map, ==, record->map);
        g_assert_cmpuint(cut->seed, ==, 7);
    }
}

static void test_record_room(void)
{
    const Progress nearly_full = {.turn = 10, .length = 4 * MIB + 10 - 5, .escapes = 1};

    g_assert_true(progress_check_room(&(Progress){.turn = 249999, .length = 499998}, "a", NULL));
    g_assert_false(progress_check_room(&(Progress){.turn = 250000, .length = 500000}, "a", NULL));
    g_assert_true(progress_check_room(&nearly_full, "four", NULL));
    g_assert_false(progress_check_room(&nearly_full, "fou\"", NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/record/counts", test_record_counts);
    g_test_add_func("/record/cut", test_record_cut);
    g_test_add_func("/record/room", test_record_room);
    return g_test_run();
}
