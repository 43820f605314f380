/* Which part of a body or a board is in a window that is too small for it. */
#pragma once

#include <glib.h>

/* One direction. Keys change `offset`; drawing keeps it in range, and sets the rest. */
typedef struct {
    int offset; /* from where it would be by itself */
    int first;
    int count; /* of those shown */
    int total;
} Range;

typedef struct {
    Range down;
    Range across;
} Scroll;

/* Shows as many of `total` as there is `room` for, centred on `focus` but for the offset. */
static inline void range_fit(Range *range, int total, int room, int focus)
{
    const int count = MIN(MAX(room, 0), total);
    const int centred = CLAMP(focus - count / 2, 0, total - count);
    const int first = CLAMP(centred + range->offset, 0, total - count);

    *range = (Range){.offset = first - centred, .first = first, .count = count, .total = total};
}

static inline gboolean range_hides_end(Range range)
{
    return range.first + range.count < range.total;
}
