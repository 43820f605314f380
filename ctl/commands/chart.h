/* A small bar chart of chances, for a terminal. */
#pragma once

#include <glib.h>

typedef struct {
    double chance; /* 0 to 1, or NAN if it is not known */
    gboolean is_marked;
    gboolean is_present; /* it has a pointer on the axis */
} ChartPoint;

/* Appends whole lines, none wider than `width`. The points, of which there is at least one, are
 * numbered from 0. Where several share a column it shows the last, and has the marks of all. */
void chart_draw(GString *out, const ChartPoint *points, gsize n_points, int width,
                gboolean is_utf8);
