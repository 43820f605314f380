/* The parts of a review for a person: the chart, and fitting words to a width. */
#include "../support/sandbox.h"

#include "cli/prose.h"
#include "commands/chart.h"

#include <math.h>

/* Percentages, with x after those of turns that differed, and ? for none. */
static GArray *read_points(const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(ChartPoint));

    for (char **word = words; *word; word++) {
        const ChartPoint point = {.chance = **word == '?' ? NAN : g_ascii_strtod(*word, NULL) / 100,
                                  .is_marked = g_str_has_suffix(*word, "x")};

        g_array_append_val(points, point);
    }
    return points;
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
    assert_chart("20 10 0", 9, FALSE,
                 " 25% |.\n"
                 "     |#\n"
                 "     |#:\n"
                 "  0% |##\n"
                 "     +---\n"
                 "      0 2\n");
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
    g_test_add_func("/review/chart", test_chart);
    g_test_add_func("/review/prose", test_prose);
    return g_test_run();
}
