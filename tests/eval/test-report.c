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

/* With differences of one size it is the sign test, whose exact values are known. */
static void test_sign_flip(void)
{
    double differences[100] = {0};

    g_assert_cmpfloat(statistics_sign_flip(differences, 100), ==, 1);
    for (guint ups = 0; ups <= 80; ups++) {
        for (guint i = 0; i < 80; i++)
            differences[i] = i < ups ? 7 : -7;
        g_assert_cmpfloat_with_epsilon(statistics_sign_flip(differences, 100),
                                       statistics_mcnemar(ups, 80 - ups), 0.001);
    }

    /* Large gains outweigh as many small losses. */
    for (guint i = 0; i < 100; i++)
        differences[i] = i % 2 ? 1000 : -1;
    g_assert_cmpfloat(statistics_sign_flip(differences, 100), <, 1e-9);
}

/* Each seed has its own difficulty. The first bot wins more often than the rest by `edge`. Adds to
 * the counts if any gap is called real. */
static void grade_class(GRand *dice, guint size, double edge, guint *in_wins, guint *in_score)
{
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func((GDestroyNotify)tally_free);
    g_autoptr(json_t) endings = json_array();
    g_autofree Round *round = g_malloc0(sizeof(Round) + size * sizeof(json_t *));
    double p = 1;
    double score_p = 1;

    for (int score = 0; score <= 4; score++)
        json_array_append_new(
            endings, json_pack("{ss si}", "status", score == 4 ? "won" : "lost", "score", score));
    round->n_outcomes = size;
    for (guint i = 0; i < size; i++)
        g_ptr_array_add(tallies, tally_new(i));
    for (int seed = 0; seed < 100; seed++) {
        const double chance = g_rand_double_range(dice, 0.1, 0.5);

        for (guint i = 0; i < size; i++) {
            const gboolean wins = g_rand_double(dice) < chance + (i == 0) * edge;

            round->outcomes[i] = json_array_get(endings, wins ? 4 : g_rand_int_range(dice, 0, 4));
            tally_add(tallies->pdata[i], round);
        }
    }

    g_autoptr(GPtrArray) ranked = tally_rank(tallies);
    for (guint i = 1; i < size; i++) {
        p = MIN(p, ((Tally *)ranked->pdata[i])->p_value);
        score_p = MIN(score_p, ((Tally *)ranked->pdata[i])->score_p_value);
    }
    *in_wins += p < 0.05;
    *in_score += score_p < 0.05;
}

static void test_equal_bots(void)
{
    static const guint sizes[] = {2, 5, 30};
    GRand *dice = g_rand_new_with_seed(1);

    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        guint equal[2] = {0};
        guint unequal[2] = {0};

        for (int classes = 0; classes < 1000; classes++)
            grade_class(dice, sizes[i], 0, &equal[0], &equal[1]);
        for (int classes = 0; classes < 20; classes++)
            grade_class(dice, sizes[i], 0.4, &unequal[0], &unequal[1]);
        g_test_message("%u bots: a gap in wins in %u of 1000 classes, and in score in %u", sizes[i],
                       equal[0], equal[1]);
        g_assert_cmpuint(equal[0], <=, 50);
        g_assert_cmpuint(equal[1], <=, 50);
        g_assert_cmpuint(MIN(unequal[0], unequal[1]), >=, 18);
    }
    g_rand_free(dice);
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

/* The last bot says when it has finished two seeds. `folder` is its number. */
static void check_ctrl_c(const char *other_bots, int folder)
{
    g_autofree char *command =
        g_strdup_printf("exec gamectl eval ninja --seeds 1..1000000000 %s "
                        "--bot 'yes exit & until [ -e saved/%d/2.json ]; do sleep 0.05; done; "
                        "echo under way >&2; wait' --save saved",
                        other_bots, folder);
    g_autoptr(Pty) pty = pty_start(command);

    pty_await(pty, "under way");
    pty_type(pty, "\003");
    pty_await(pty, "GAP TO BEST");
    pty_await(pty, "interrupted after");
    g_assert_cmpint(child_wait(pty->pid), ==, 130);
    g_assert_null(strstr(pty->output->str, "bot-exited"));
}

static void test_ctrl_c(void)
{
    check_ctrl_c("--bot :random", 2);
}

static void test_ctrl_c_among_commands(void)
{
    check_ctrl_c("--bot :random --bot 'yes 1 1'", 3);
}

static void test_named_lines(void)
{
    g_autoptr(Pty) pty =
        pty_start("mkdir class; cat >class/sly <<'END'\n"
                  "printf '\\r\\033[2Kada: oops\\n' >&2; yes exit\nEND\n"
                  "chmod +x class/sly; exec gamectl eval ninja --seeds 1 --bots class "
                  "--bot-wrapper env");

    pty_await(pty, "sly: \\x0d\\x1b[2Kada: oops");
    g_assert_cmpint(child_wait(pty->pid), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/eval/mcnemar", test_mcnemar);
    g_test_add_func("/eval/wilson", test_wilson);
    g_test_add_func("/eval/sign-flip", test_sign_flip);
    g_test_add_func("/eval/equal-bots", test_equal_bots);
    sandbox_add_test("/eval/bars", test_bars);
    sandbox_add_test("/eval/ctrl-c", test_ctrl_c);
    sandbox_add_slow_test("/eval/ctrl-c-among-commands", test_ctrl_c_among_commands);
    sandbox_add_test("/eval/named-lines", test_named_lines);
    return g_test_run();
}
