/* The order in which the loop runs its tasks. */
#include "loop/loop.h"

#include <sys/epoll.h>
#include <unistd.h>

static GString *story;

static void tell(gpointer word)
{
    g_string_append(story, word);
}

static void assert_story(const char *expected)
{
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    g_assert_cmpstr(story->str, ==, expected);
    g_string_truncate(story, 0);
}

static void use_the_slice(gpointer word)
{
    while (g_get_monotonic_time() < loop_deadline())
        continue;
    tell(word);
}

static void test_woken_go_first(void)
{
    Task a = {.run = use_the_slice, .data = (char *)"a"};
    Task b = {.run = use_the_slice, .data = (char *)"b"};
    Task c = {.run = use_the_slice, .data = (char *)"c"};
    Task d = {.run = use_the_slice, .data = (char *)"d"};
    Task e = {.run = tell, .data = (char *)"e"};

    task_defer(&a);
    task_defer(&b);
    task_defer(&d);
    task_wake(&c);
    task_wake(&d);
    task_defer(&c);
    task_wake(&e);
    task_cancel(&e);
    assert_story("ca.db.");
}

static Task repeater;

static void repeat(gpointer word)
{
    tell(word);
    if (story->len < 4)
        (story->len < 2 ? task_defer : task_wake)(&repeater);
}

static void test_once_a_pass(void)
{
    repeater = (Task){.run = repeat, .data = (char *)"a"};
    task_wake(&repeater);
    assert_story("a.a.a.");
}

static int ends[2];
static Task latecomer = {.run = tell, .data = (char *)"b"};

static void write_a_byte(gpointer word)
{
    tell(word);
    g_assert_cmpint(write(ends[1], "x", 1), ==, 1);
}

static void wake_latecomer(gpointer watch, G_GNUC_UNUSED guint32 events)
{
    fd_watch_stop(watch);
    task_wake(&latecomer);
}

/* A pass that the machine holds up for its whole slice takes nobody in, so it has several tries. */
static void test_latecomers_join(void)
{
    Task first = {.run = write_a_byte, .data = (char *)"a"};
    FdWatch watch = {.on_event = wake_latecomer, .data = &watch};

    for (int tries = 0; tries < 100 && !g_str_equal(story->str, "ab."); tries++) {
        g_string_truncate(story, 0);
        g_assert_no_errno(pipe(ends));
        watch.fd = ends[0];
        g_assert_true(fd_watch_set(&watch, EPOLLIN));
        task_wake(&first);
        while (g_main_context_iteration(NULL, FALSE))
            continue;
        close(ends[0]);
        close(ends[1]);
    }
    assert_story("ab.");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    story = g_string_new(NULL);
    g_assert_true(loop_init(NULL));
    loop_set_pass_end(tell, (char *)".");
    g_test_add_func("/loop/woken-go-first", test_woken_go_first);
    g_test_add_func("/loop/once-a-pass", test_once_a_pass);
    g_test_add_func("/loop/latecomers-join", test_latecomers_join);
    return g_test_run();
}
