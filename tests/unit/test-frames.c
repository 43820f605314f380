/* The frames in which orders and answers cross to a worker and back. */
#include "../support/sandbox.h"

#include "common/failure.h"
#include "engine/frames.h"

static Frame only_frame(const GString *bytes)
{
    Frame stream = {.bytes = bytes->str, .length = bytes->len};
    Frame frame;

    g_assert_true(frame_take(&stream, &frame));
    g_assert_cmpuint(stream.length, ==, 0);
    return frame;
}

static void test_order_crosses(void)
{
    g_autoptr(json_t) given = json_pack("{ss}", "food", "5");
    g_autoptr(Record) record = record_new("game", 2, 7, given, "a map\n");
    g_autoptr(GString) bytes = g_string_new(NULL);
    Order order = {0};
    const Order sent = {.kind = ORDER_VERIFY,
                        .text = "",
                        .options = record->options,
                        .seed = -1,
                        .first_turn = 4,
                        .seconds = 0.25,
                        .record = record,
                        .moves = "up\ndown\n",
                        .length = 3,
                        .has_claim = TRUE,
                        .claimed_status = STATUS_LOST,
                        .claimed_score = -3};

    frame_write_order(bytes, record, &sent);
    g_assert_true(frame_read_order(only_frame(bytes), "game", &order) == record);

    const Order *got = &order;
    g_assert_cmpstr(got->text, ==, "");
    g_assert_cmpstr(got->moves, ==, "up\n");
    g_assert_cmpstr(got->record->map, ==, "a map\n");
    g_assert_true(json_equal(got->options, record->options));
    g_assert_true(got->kind == ORDER_VERIFY && got->seed == -1 && got->first_turn == 4 &&
                  got->seconds == 0.25 && got->record->rules == 2 && got->record->seed == 7 &&
                  got->has_claim && got->claimed_status == STATUS_LOST && got->claimed_score == -3);
    frame_clear_order(&order);
}

static gboolean accepts(Frame frame, OrderKind kind)
{
    g_auto(Answer) answer;

    answer_init(&answer);
    return frame_read_answer(frame, "game", &(Order){.kind = kind}, &answer);
}

static GString *answer_with(const char *text, const char *move, Failure code)
{
    GString *bytes = g_string_new(NULL);
    g_auto(Answer) answer;

    answer_init(&answer);
    g_string_assign(answer.fields, text);
    answer.move = g_strdup(move);
    if (code != FAILURE_OTHER)
        failure_set(&answer.error, code, "no");
    frame_write_answer(bytes, &answer);
    return bytes;
}

static gboolean accepts_answer(const char *text, const char *move, Failure code)
{
    g_autoptr(GString) bytes = answer_with(text, move, code);

    return accepts(only_frame(bytes), ORDER_MOVE);
}

static void test_unsound_answers(void)
{
    static const char *const texts[] = {"}",          "},{",     "\"a\":\"", "\"a\":\n1",
                                        "\"\xff\":1", "\"a\\\"", "\"a\":[1"};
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
    const gsize huge = FRAME_LIMIT + 1;
    Frame too_long = {(const char *)&huge, sizeof huge, FALSE};
    Frame frame;

    g_assert_true(accepts(whole, ORDER_MOVE));
    g_assert_false(accepts(whole, ORDER_SHOW));
    g_assert_false(accepts((Frame){whole.bytes, whole.length + 1, FALSE}, ORDER_MOVE));
    for (gsize length = 0; length < whole.length; length++)
        g_assert_false(accepts((Frame){whole.bytes, length, FALSE}, ORDER_MOVE));
    for (gsize length = 0; length < bytes->len; length++)
        g_assert_false(frame_take(&(Frame){bytes->str, length, FALSE}, &frame));
    g_assert_true(!frame_take(&too_long, &frame) && too_long.is_bad);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/order-crosses", test_order_crosses);
    g_test_add_func("/frames/unsound-answers", test_unsound_answers);
    g_test_add_func("/frames/framing", test_framing);
    return g_test_run();
}
