/* The line buffer, fed through a pipe in pieces. */
#include "common/linebuffer.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    LineBuffer buffer;
    int pipe[2];
} Fixture;

static void set_up(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    *fixture = (Fixture){0};
    g_assert_cmpint(pipe2(fixture->pipe, O_NONBLOCK), ==, 0);
}

static void tear_down(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    line_buffer_clear(&fixture->buffer);
    close(fixture->pipe[0]);
    if (fixture->pipe[1] >= 0)
        close(fixture->pipe[1]);
}

static void feed_bytes(Fixture *fixture, const char *bytes, gsize length)
{
    g_assert_cmpint(write(fixture->pipe[1], bytes, length), ==, length);
    line_buffer_fill(&fixture->buffer, fixture->pipe[0]);
}

static void feed(Fixture *fixture, const char *text)
{
    feed_bytes(fixture, text, strlen(text));
}

static void hang_up(Fixture *fixture)
{
    close(fixture->pipe[1]);
    fixture->pipe[1] = -1;
    line_buffer_fill(&fixture->buffer, fixture->pipe[0]);
}

static const char *take(Fixture *fixture)
{
    gsize length = 0;
    const char *line = line_buffer_take(&fixture->buffer, &length);

    if (line)
        g_assert_cmpuint(length, ==, strlen(line));
    return line;
}

static void test_pieces(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_assert_null(take(fixture));
    feed(fixture, "one\n\ntw");
    g_assert_cmpstr(take(fixture), ==, "one");
    g_assert_cmpstr(take(fixture), ==, "");
    g_assert_null(take(fixture));
    g_assert_cmpuint(line_buffer_size(&fixture->buffer), ==, 2);
    feed(fixture, "o\nthree\n");
    g_assert_cmpstr(take(fixture), ==, "two");
    g_assert_cmpstr(take(fixture), ==, "three");
    g_assert_false(line_buffer_has_line(&fixture->buffer));
}

static void test_peek(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    gsize length = 0;

    feed_bytes(fixture, "a\0b\nc\n", 6);
    for (int i = 0; i < 2; i++) {
        const char *line = line_buffer_peek(&fixture->buffer, &length);

        g_assert_cmpmem(line, length, "a\0b", 3);
    }
    line_buffer_take(&fixture->buffer, &length);
    g_assert_cmpuint(length, ==, 3);
    g_assert_cmpstr(take(fixture), ==, "c");
    g_assert_null(line_buffer_peek(&fixture->buffer, &length));
}

static void test_end(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    feed(fixture, "last");
    line_buffer_fill(&fixture->buffer, fixture->pipe[0]);
    g_assert_false(fixture->buffer.ended); /* nothing to read is not the end */
    g_assert_null(take(fixture));
    hang_up(fixture);
    g_assert_true(fixture->buffer.ended);
    g_assert_cmpint(fixture->buffer.error, ==, 0);
    g_assert_cmpstr(take(fixture), ==, "last");
    g_assert_cmpuint(line_buffer_size(&fixture->buffer), ==, 0);
    g_assert_null(take(fixture));
}

static void test_error(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    line_buffer_fill(&fixture->buffer, fixture->pipe[1]);
    line_buffer_clear(&fixture->buffer);
    g_assert_true(fixture->buffer.ended);
    g_assert_cmpint(fixture->buffer.error, ==, EBADF);
}

static void test_memory(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    feed(fixture, "one\ntw");
    take(fixture);
    line_buffer_trim(&fixture->buffer);
    feed(fixture, "o\n");
    g_assert_cmpuint(fixture->buffer.bytes->len, ==, strlen("two\n"));
    g_assert_cmpstr(take(fixture), ==, "two");
    line_buffer_trim(&fixture->buffer);
    g_assert_null(fixture->buffer.bytes);
}

/* However the bytes are cut, and whenever lines are taken, the same text comes out. */
static void test_any_cuts(Fixture *fixture, G_GNUC_UNUSED gconstpointer data)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    g_autoptr(GString) sent = g_string_new(NULL);
    g_autoptr(GString) received = g_string_new(NULL);
    const char *line = NULL;

    for (int round = 0; round < 2000; round++) {
        const gsize start = sent->len;

        for (int n = g_rand_int_range(dice, 1, 12); n > 0; n--)
            g_string_append_c(sent, "ab\r\n"[g_rand_int_range(dice, 0, 4)]);
        feed(fixture, sent->str + start);
        for (int n = g_rand_int_range(dice, 0, 6); n > 0 && (line = take(fixture)); n--) {
            g_assert_null(strchr(line, '\n'));
            g_string_append_printf(received, "%s\n", line);
        }
    }
    feed(fixture, "\n");
    while ((line = take(fixture)))
        g_string_append_printf(received, "%s\n", line);
    g_assert_cmpstr(received->str, ==, g_string_append_c(sent, '\n')->str);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/linebuffer/pieces", Fixture, NULL, set_up, test_pieces, tear_down);
    g_test_add("/linebuffer/peek", Fixture, NULL, set_up, test_peek, tear_down);
    g_test_add("/linebuffer/end", Fixture, NULL, set_up, test_end, tear_down);
    g_test_add("/linebuffer/error", Fixture, NULL, set_up, test_error, tear_down);
    g_test_add("/linebuffer/memory", Fixture, NULL, set_up, test_memory, tear_down);
    g_test_add("/linebuffer/any-cuts", Fixture, NULL, set_up, test_any_cuts, tear_down);
    return g_test_run();
}
