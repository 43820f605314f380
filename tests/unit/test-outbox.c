/* A client's outbox, and the events that watchers share. */
#include "../support/sandbox.h"

#include "match/watchers.h"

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
    g_test_add_func("/outbox/order", test_outbox_order);
    g_test_add_func("/outbox/events-are-kept-once", test_events_are_kept_once);
    return g_test_run();
}
