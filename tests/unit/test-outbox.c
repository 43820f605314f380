/* A client's outbox, and the events that watchers get. */
#include "../support/sandbox.h"

#include "match/watchers.h"

#include <sys/socket.h>
#include <unistd.h>

static void tell(Watchers *watchers, const char *line, News news)
{
    g_autoptr(GString) event = g_string_new(line);

    watchers_tell(watchers, 1, event, news);
}

/* Through a socket that takes little at a time. */
static void assert_sends(Outbox *outbox, const char *expected)
{
    g_autoptr(GString) sent = g_string_new(NULL);
    char bytes[1000];
    int ends[2];

    g_assert_cmpuint(outbox_footprint(outbox), ==, strlen(expected));
    g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    g_assert_no_errno(setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &(int){1}, sizeof(int)));
    while (sent->len < strlen(expected)) {
        g_assert_true(outbox_send(outbox, ends[0]));
        g_string_append_len(sent, bytes, read(ends[1], bytes, sizeof bytes));
    }
    g_assert_cmpstr(sent->str, ==, expected);
    g_assert_false(outbox_has_output(outbox));
    close(ends[0]);
    close(ends[1]);
}

static void test_outbox_order(void)
{
    Watchers *watchers = watchers_new();
    Outbox outbox;

    outbox_init(&outbox, NULL);
    watchers_add(watchers, 1, &outbox, FALSE);
    g_string_append(outbox.output, "a\n");
    tell(watchers, "1\n", NEWS_CHANGED);
    g_string_append(outbox.output, "b\n");
    tell(watchers, "2\n", NEWS_CHANGED);
    g_string_append(outbox.output, "[");
    outbox.is_in_array = TRUE;
    tell(watchers, "3\n", NEWS_ENDED);
    outbox_end_array(&outbox);
    tell(watchers, "4\n", NEWS_CHANGED);
    assert_sends(&outbox, "a\n1\nb\n2\n[]\n3\n");
    g_assert_cmpuint(outbox.watches, ==, 0);
    outbox_clear(&outbox);
    watchers_free(watchers);
}

static void test_end_of_a_watch(void)
{
    Watchers *watchers = watchers_new();
    Outbox outboxes[3];

    for (gsize i = 0; i < G_N_ELEMENTS(outboxes); i++) {
        outbox_init(&outboxes[i], NULL);
        watchers_add(watchers, 1, &outboxes[i], i == 0);
    }
    tell(watchers, "1\n", NEWS_CHANGED);
    watchers_remove(watchers, 1, &outboxes[2]);
    tell(watchers, "2\n", NEWS_ENDED);
    tell(watchers, "3\n", NEWS_REMOVED);
    assert_sends(&outboxes[0], "1\n2\n3\n");
    assert_sends(&outboxes[1], "1\n2\n");
    assert_sends(&outboxes[2], "1\n");
    for (gsize i = 0; i < G_N_ELEMENTS(outboxes); i++)
        outbox_clear(&outboxes[i]);
    watchers_free(watchers);
}

static void test_sent_in_pieces(void)
{
    g_autoptr(GString) numbers = g_string_new(NULL);
    Outbox outbox;

    for (int i = 0; i < 20000; i++)
        g_string_append_printf(numbers, "%d\n", i);
    outbox_init(&outbox, NULL);
    g_string_append(outbox.output, numbers->str);
    assert_sends(&outbox, numbers->str);
    outbox_clear(&outbox);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/outbox/order", test_outbox_order);
    g_test_add_func("/outbox/end-of-a-watch", test_end_of_a_watch);
    g_test_add_func("/outbox/sent-in-pieces", test_sent_in_pieces);
    return g_test_run();
}
