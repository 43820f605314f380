/* The parts of a review for a person: the verdict, the chart, and fitting words to a width. */
#include "../support/sandbox.h"

#include "cli/prose.h"
#include "commands/verdict.h"

#include <math.h>

/* Percentages, with x after those of turns that differed, and ? for none. */
static GArray *read_points(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChartPoint));

    for (char **word = words; *word; word++) {
        const ChartPoint point = {**word == '?' ? NAN : g_ascii_strtod(*word, NULL) / 100,
                                  g_str_has_suffix(*word, "x")};

        g_array_append_val(points, point);
    }
    return points;
}

static void test_verdict(void)
{
    static const struct {
        const char *points;
        Status status;
        const char *words;
    } cases[] = {
        {"30 60 0", STATUS_LOST, "by -30 points. Verdict: sound play, and bad luck."},
        {"30 10 100", STATUS_WON, "by +70 points. Verdict: sound play, and good luck."},
        {"98 99 100", STATUS_WON, "Verdict: it went much as expected."},
        {"30 20x 100", STATUS_WON,
         "on 1 of 2 turns. Its chance at the start was 30%. Where you agreed, luck alone moved it "
         "by +80 points. Where you differed, your choices and luck together moved it by -10 "
         "points. Verdict: mostly good luck."},
        {"60 70x 0", STATUS_LOST, "Verdict: mostly bad luck."},
        {"60 10x 0", STATUS_LOST, "cannot tell mistakes from bad luck."},
        {"30 100x", STATUS_WON, "0 of 1 turn. Its chance at the start was 30%. Where you differed"},
        {"30 100x", STATUS_WON, "cannot tell insight from luck."},
        {"30 50", STATUS_PLAYING, "Verdict so far: sound play, and good luck."},
        {"30 47 0x", STATUS_QUIT, "by +17 points. Verdict: you gave up with a chance of 47%."},
        {"30 0x", STATUS_QUIT, "Verdict: you gave up at once."},
        {"? ? 0", STATUS_LOST, "2 of 2 turns. Verdict: sound play; the rest was up to luck."},
        {"? ? 0x", STATUS_QUIT, "Verdict: sound play, until you gave up."},
        {"? ? ?x 100x", STATUS_WON, "cannot be told from luck. `gamectl fork --turn 1`"},
        {"30 ? 50x 100", STATUS_WON, "cannot be told from luck."},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) points = read_points(cases[i].points);
        g_autofree char *verdict =
            verdict_write(&g_array_index(points, ChartPoint, 0), points->len - 1, cases[i].status);

        assert_contains(verdict, cases[i].words);
    }
    g_assert_cmpint(verdict_percent(0.001), ==, 1);
    g_assert_cmpint(verdict_percent(0.999), ==, 99);
}

static void assert_chart(const char *text, int width, gboolean is_utf8, const char *expected)
{
    g_autoptr(GArray) points = read_points(text);
    g_autoptr(GString) out = g_string_new(NULL);

    chart_draw(out, &g_array_index(points, ChartPoint, 0), points->len, width, is_utf8);
    g_assert_cmpstr(out->str, ==, expected);
}

static void test_chart(void)
{
    assert_chart("50 0.1x ? 99.9 100", 16, TRUE,
                 "100% │      ▇▇██\n"
                 "     │      ████\n"
                 "     │██    ████\n"
                 "  0% │██▁▁  ████\n"
                 "     └──xx──────\n"
                 "      0        4\n");
    assert_chart("50 50 90x 40 30 30 10 0", 10, FALSE,
                 "100% |\n"
                 "     |\n"
                 "     |#:.\n"
                 "  0% |###\n"
                 "     +-x--\n"
                 "      0  7\n");
}

static void test_prose(void)
{
    g_autoptr(GString) text = g_string_new(NULL);

    prose_wrap(text, " ab cd 日本 unbreakable e ", 6, 2);
    g_assert_cmpstr(text->str, ==, " ab cd\n  日本\n  unbreakable\n  e\n");
    prose_crop(g_string_assign(text, "日本語"), 6);
    g_assert_cmpstr(text->str, ==, "日本語");
    prose_crop(g_string_assign(text, "日本語!"), 6);
    g_assert_cmpstr(text->str, ==, "日...");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/review/verdict", test_verdict);
    g_test_add_func("/review/chart", test_chart);
    g_test_add_func("/review/prose", test_prose);
    return g_test_run();
}
