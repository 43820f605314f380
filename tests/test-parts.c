/* The daemon's parts with logic of their own: the record, the worker's frames, the outbox. */
#include "support/sandbox.h"

#include "common/failure.h"
#include "engine/frames.h"
#include "match/watchers.h"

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

/* Frames */

static Frame only_frame(const GString *bytes)
{
    Frame stream = {.bytes = bytes->str, .length = bytes->len};
    Frame frame;

    g_assert_cmpint(frame_take(&stream, &frame), ==, FRAME_WHOLE);
    g_assert_cmpuint(stream.length, ==, 0);
    return frame;
}

static void test_order_crosses(void)
{
    g_autoptr(Record) record = record_of("");
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_auto(Envelope) envelope = {0};
    const Order sent = {.kind = ORDER_VERIFY,
                        .text = "",
                        .options = record->options,
                        .seed = -1,
                        .first_turn = 4,
                        .seconds = 0.25,
                        .beginning = record,
                        .moves = "up\ndown\n",
                        .length = 3,
                        .has_claim = TRUE,
                        .claimed_status = STATUS_LOST,
                        .claimed_score = -3};

    frame_write_order(bytes, 5, 6, &sent);
    g_assert_true(frame_read_order(only_frame(bytes), "game", &envelope));

    const Order *got = &envelope.order;
    g_assert_cmpuint(envelope.serial, ==, 5);
    g_assert_cmpuint(envelope.slot, ==, 6);
    g_assert_cmpstr(got->text, ==, "");
    g_assert_cmpstr(got->moves, ==, "up\n");
    g_assert_cmpstr(got->beginning->map, ==, "a map\n");
    g_assert_true(json_equal(got->options, record->options));
    g_assert_true(got->kind == ORDER_VERIFY && got->seed == -1 && got->first_turn == 4 &&
                  got->seconds == 0.25 && got->beginning->rules == 2 && got->beginning->seed == 7 &&
                  got->has_claim && got->claimed_status == STATUS_LOST && got->claimed_score == -3);
}

static gboolean accepts(Frame frame, guint32 serial, OrderKind kind)
{
    g_auto(Answer) answer;

    answer_init(&answer);
    return frame_read_answer(frame, "game", serial, kind, &answer);
}

static GString *answer_with(const char *text, const char *move, Failure code)
{
    GString *bytes = g_string_new(NULL);
    g_auto(Answer) answer;

    answer_init(&answer);
    g_string_assign(answer.text, text);
    answer.move = g_strdup(move);
    if (code != FAILURE_OTHER)
        failure_set(&answer.error, code, "no");
    frame_write_answer(bytes, 1, &answer);
    return bytes;
}

static gboolean accepts_answer(const char *text, const char *move, Failure code)
{
    g_autoptr(GString) bytes = answer_with(text, move, code);

    return accepts(only_frame(bytes), 1, ORDER_MOVE);
}

static void test_unsound_answers(void)
{
    static const char *const texts[] = {"",          "[]",         "{",           "{}}",
                                        "{},{}",     "{\"a\":\"}", "{\"a\":\n1}", "{\"\xff\":1}",
                                        "{\"a\\\"}", "{\"a\":[1}", "{]"};
    g_autofree char *long_move = g_strnfill(MOVE_LIMIT + 1, 'a');

    g_assert_true(accepts_answer("{\"a\":[\"}\\\"\\\\\",{}]}", "up", FAILURE_OTHER));
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_assert_false(accepts_answer(texts[i], "up", FAILURE_OTHER));
    g_assert_false(accepts_answer("{}", NULL, FAILURE_OTHER));
    g_assert_false(accepts_answer("{}", "", FAILURE_OTHER));
    g_assert_false(accepts_answer("{}", "up\ndown", FAILURE_OTHER));
    g_assert_false(accepts_answer("{}", long_move, FAILURE_OTHER));
    g_assert_true(accepts_answer("", NULL, FAILURE_ILLEGAL_MOVE));
    g_assert_false(accepts_answer("", NULL, FAILURE_STORAGE));
}

static void test_framing(void)
{
    g_autoptr(GString) bytes = answer_with("{}", "up", FAILURE_OTHER);
    const Frame whole = only_frame(bytes);
    const gint64 huge = FRAME_LIMIT + 1;
    Frame frame;

    g_assert_true(accepts(whole, 1, ORDER_MOVE));
    g_assert_false(accepts(whole, 2, ORDER_MOVE));
    g_assert_false(accepts(whole, 1, ORDER_SHOW));
    g_assert_false(accepts((Frame){whole.bytes, whole.length + 1, FALSE}, 1, ORDER_MOVE));
    for (gsize length = 0; length < whole.length; length++)
        g_assert_false(accepts((Frame){whole.bytes, length, FALSE}, 1, ORDER_MOVE));
    for (gsize length = 0; length < bytes->len; length++)
        g_assert_cmpint(frame_take(&(Frame){bytes->str, length, FALSE}, &frame), ==,
                        FRAME_INCOMPLETE);
    g_assert_cmpint(frame_take(&(Frame){(const char *)&huge, sizeof huge, FALSE}, &frame), ==,
                    FRAME_TOO_LONG);
}

/* The outbox */

static void tell(Watchers *watchers, const char *line, News news)
{
    g_autoptr(GString) event = g_string_new(line);

    watchers_tell(watchers, 1, event, news);
}

/* A byte at a time, as the slowest socket would take it. */
static void assert_sends(Outbox *outbox, const char *expected)
{
    g_autoptr(GString) sent = g_string_new(NULL);
    struct iovec vector;

    g_assert_cmpuint(outbox_size(outbox), ==, strlen(expected));
    while (outbox_peek(outbox, &vector, 1) > 0) {
        g_string_append_len(sent, vector.iov_base, 1);
        outbox_consume(outbox, 1);
    }
    g_assert_cmpstr(sent->str, ==, expected);
}

static void test_outbox_order(void)
{
    Watchers *watchers = watchers_new();
    Outbox outbox;

    outbox_init(&outbox, (Waker){0});
    watchers_add(watchers, 1, &outbox, FALSE);
    g_string_append(outbox.bytes, "a\n");
    tell(watchers, "1\n", NEWS_CHANGED);
    g_string_append(outbox.bytes, "b\n");
    tell(watchers, "2\n", NEWS_CHANGED);
    outbox_begin_array(&outbox);
    tell(watchers, "3\n", NEWS_ENDED);
    g_assert_false(outbox_is_full(&outbox));
    outbox_end_array(&outbox);
    g_assert_true(outbox_is_full(&outbox));
    tell(watchers, "4\n", NEWS_CHANGED);
    assert_sends(&outbox, "a\n1\nb\n2\n[]\n3\n");
    g_assert_cmpuint(outbox.watches, ==, 0);
    outbox_clear(&outbox);
    watchers_free(watchers);
}

static void test_events_are_kept_once(void)
{
    Watchers *watchers = watchers_new();
    Outbox outboxes[3];

    for (gsize i = 0; i < G_N_ELEMENTS(outboxes); i++) {
        outbox_init(&outboxes[i], (Waker){0});
        watchers_add(watchers, 1, &outboxes[i], i == 0);
    }
    tell(watchers, "1\n", NEWS_CHANGED);
    watchers_remove(watchers, 1, &outboxes[2]);
    tell(watchers, "2\n", NEWS_ENDED);
    tell(watchers, "3\n", NEWS_REMOVED);
    g_assert_cmpuint(feed_total_bytes(), ==, 6);
    g_assert_cmpuint(outboxes[0].slices.length, ==, 1);
    assert_sends(&outboxes[0], "1\n2\n3\n");
    assert_sends(&outboxes[1], "1\n2\n");
    assert_sends(&outboxes[2], "1\n");
    g_assert_cmpuint(feed_total_bytes(), ==, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(outboxes); i++)
        outbox_clear(&outboxes[i]);
    watchers_free(watchers);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/record/counts", test_record_counts);
    g_test_add_func("/record/cut", test_record_cut);
    g_test_add_func("/record/room", test_record_room);
    g_test_add_func("/frames/order-crosses", test_order_crosses);
    g_test_add_func("/frames/unsound-answers", test_unsound_answers);
    g_test_add_func("/frames/framing", test_framing);
    g_test_add_func("/outbox/order", test_outbox_order);
    g_test_add_func("/outbox/events-are-kept-once", test_events_are_kept_once);
    return g_test_run();
}
