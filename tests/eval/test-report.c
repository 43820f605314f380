/* eval's statistics, and what it does on a terminal. The rest is in the transcripts. */
#include "../support/pty.h"

#include "eval/tally.h"

/* The exact sums of binomials, rounded to a double. */
static void test_mcnemar(void)
{
    static const struct {
        gint64 one;
        gint64 other;
        double p;
    } cases[] = {
        {0, 0, 1.0},
        {0, 1, 1.0},
        {4, 4, 1.0},
        {4, 5, 1.0},
        {0, 2, 0.5},
        {0, 6, 0.03125},
        {1, 6, 0.125},
        {2, 8, 0.109375},
        {6, 16, 0.052478790283203125},
        {59, 121, 4.434449263755176e-06},
        {0, 1000, 1.8665272370064378e-301},
        {1000, 1100, 0.030720707864242296},
        {3000, 5000, 8.489094850747053e-112},
        {20000, 20002, 0.9960107018597605},
        {20000, 20500, 0.013153825113143827},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const double p = statistics_mcnemar(cases[i].one, cases[i].other);

        g_assert_cmpfloat_with_epsilon(p / cases[i].p, 1, 1e-9);
        g_assert_cmpfloat(p, <=, 1);
        g_assert_cmpfloat(statistics_mcnemar(cases[i].other, cases[i].one), ==, p);
    }
    g_assert_cmpfloat(statistics_mcnemar(0, 1000000), ==, 0);
}

static void test_wilson(void)
{
    const Interval interval = statistics_wilson(81, 263);

    g_assert_cmpfloat_with_epsilon(interval.low, 0.2553, 0.00005);
    g_assert_cmpfloat_with_epsilon(interval.high, 0.3662, 0.00005);
    for (gint64 matches = 1; matches < 100; matches++) {
        g_assert_cmpfloat(statistics_wilson(0, matches).low, >=, 0);
        g_assert_cmpfloat(statistics_wilson(matches, matches).high, <=, 1);
    }
}

/* 12 of 40 is 30%, from 18.1% to 45.4%; a step of the bar is 2%. */
static void test_bars(void)
{
    g_autoptr(Pty) pty = pty_start("exec gamectl eval ninja --seeds 1..40 --bot 'yes exit' "
                                   "--bot '\"$SRC/data/examples/ninja-bot.sh\"'");

    pty_await(pty, "0% |         ======#========                           | 100%");
    pty_await(pty, "0% |#====                                              | 100%");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
}

static void test_ctrl_c(void)
{
    g_autoptr(Pty) pty =
        pty_start("exec gamectl eval ninja --seeds 1..1000000000 --bot :random --bot 'yes 1 1' "
                  "--bot 'yes exit & until [ -e saved/3/2.json ]; do sleep 0.05; done; "
                  "echo under way >&2; wait' --save saved");

    pty_await(pty, "under way");
    pty_type(pty, "\003");
    pty_await(pty, "GAP TO BEST");
    pty_await(pty, "interrupted after");
    g_assert_cmpint(child_wait(pty->pid), ==, 130);
    g_assert_null(strstr(pty->output->str, "bot-exited"));
}

static void test_named_lines(void)
{
    g_autoptr(Pty) pty =
        pty_start("mkdir class; cat >class/sly <<'END'\n"
                  "printf '\\r\\033[2Kada: oops\\n' >&2; yes exit\nEND\n"
                  "chmod +x class/sly; exec gamectl eval ninja --seeds 1 --bots class");

    pty_await(pty, "sly: \\x0d\\x1b[2Kada: oops");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/eval/mcnemar", test_mcnemar);
    g_test_add_func("/eval/wilson", test_wilson);
    sandbox_add_test("/eval/bars", test_bars);
    sandbox_add_test("/eval/ctrl-c", test_ctrl_c);
    sandbox_add_test("/eval/named-lines", test_named_lines);
    return g_test_run();
}
