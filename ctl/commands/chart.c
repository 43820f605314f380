#include "chart.h"

#include <math.h>
#include <string.h>

enum {
    ROWS = 4,
    STEPS = 8,  /* of a bar's height, in one row */
    MARGIN = 6, /* "100% |" */
    WIDEST_BAR = 3,
};

static const char *const blocks[STEPS + 1] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
static const char *const ascii_blocks[STEPS + 1] = {" ", ".", ".", ".", ":", ":", ":", "#", "#"};

/* Only no chance is empty, and only the top of the scale is full. */
static int bar_height(double chance)
{
    const int full = ROWS * STEPS;

    if (isnan(chance) || chance <= 0)
        return 0;
    return chance >= 1 ? full : CLAMP((int)(chance * full + 0.5), 1, full - 1);
}

/* A match that never had much of a chance is drawn larger. */
static double choose_top(const ChartPoint *points, gsize n_points)
{
    double highest = 0;

    for (gsize i = 0; i < n_points; i++)
        highest = fmax(highest, points[i].chance);
    if (highest > 0.25)
        return highest > 0.5 ? 1 : 0.5;
    return highest > 0.1 ? 0.25 : 0.1;
}

static ChartPoint point_at(const ChartPoint *points, gsize n_points, gsize column, gsize n_columns)
{
    const gsize first = column * n_points / n_columns;
    const gsize end = MAX(first + 1, (column + 1) * n_points / n_columns);
    ChartPoint point = points[end - 1];

    for (gsize i = first; i < end; i++) {
        point.is_marked |= points[i].is_marked;
        point.is_present |= points[i].is_present;
    }
    return point;
}

static void end_line(GString *out)
{
    while (out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

void chart_draw(GString *out, const ChartPoint *points, gsize n_points, int width, gboolean is_utf8)
{
    const double top = choose_top(points, n_points);
    g_autofree char *top_label = g_strdup_printf("%.0f%%", 100 * top);
    const char *const labels[ROWS] = {[0] = "0%", [ROWS - 1] = top_label};
    const gsize room = MAX(width - MARGIN, 1);
    const gsize n_columns = n_points > room ? room : n_points * MIN(room / n_points, WIDEST_BAR);

    for (int row = ROWS - 1; row >= 0; row--) {
        g_string_append_printf(out, "%4s %s", labels[row] ? labels[row] : "", is_utf8 ? "│" : "|");
        for (gsize column = 0; column < n_columns; column++) {
            const int height =
                bar_height(point_at(points, n_points, column, n_columns).chance / top);
            const int steps = CLAMP(height - row * STEPS, 0, STEPS);

            g_string_append(out, (is_utf8 ? blocks : ascii_blocks)[steps]);
        }
        end_line(out);
    }
    g_string_append(out, is_utf8 ? "     └" : "     +");
    for (gsize column = 0; column < n_columns; column++) {
        const ChartPoint point = point_at(points, n_points, column, n_columns);
        const char *axis = is_utf8 ? "─" : "-";

        g_string_append(out, point.is_present ? "^" : point.is_marked ? "x" : axis);
    }
    g_string_append_printf(out, "\n%*s0", MARGIN, "");
    if (n_points > 1)
        g_string_append_printf(out, " %*" G_GSIZE_FORMAT, MAX((int)n_columns - 2, 0), n_points - 1);
    g_string_append_c(out, '\n');
}
