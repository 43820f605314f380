/* Which part of the body is in a window that is too small for it. */
#pragma once

#include <glib.h>

/* One direction. Keys change `offset`; drawing keeps it in range, and sets the rest. */
typedef struct {
    int offset; /* from where it would be by itself */
    int first;
    int count; /* of those shown */
    int total;
} Span;

typedef struct {
    Span down;
    Span across;
    gboolean stays; /* through the next move, since nothing shows where to look */
} Scroll;

/* Shows as many of `total` as there is `room` for, centred on `focus` but for the offset. */
static inline void span_fit(Span *span, int total, int room, int focus)
{
    const int count = MIN(MAX(room, 0), total);
    const int centred = CLAMP(focus - count / 2, 0, total - count);
    const int first = CLAMP(centred + span->offset, 0, total - count);

    *span = (Span){.offset = first - centred, .first = first, .count = count, .total = total};
}

static inline gboolean span_hides_end(Span span)
{
    return span.first + span.count < span.total;
}
