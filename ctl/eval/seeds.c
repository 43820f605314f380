#include "seeds.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "streams/input.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    gint64 first;
    gint64 last;
    gint64 place; /* of the first in the run */
} Range;

void seeds_clear(Seeds *seeds)
{
    g_clear_pointer(&seeds->ranges, g_array_unref);
}

static gboolean read_range(const char *text, Range *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);

    return ends[0] && g_ascii_string_to_signed(ends[0], 10, 0, HIGHEST_SEED, &range->first, NULL) &&
           g_ascii_string_to_signed(ends[ends[1] != NULL], 10, range->first, HIGHEST_SEED,
                                    &range->last, NULL);
}

static gboolean add_list(Seeds *seeds, const char *list, GError **error)
{
    g_auto(GStrv) items = g_strsplit(list, ",", -1);

    for (char **item = items; *item; item++) {
        Range range = {.place = seeds->count};

        if (!read_range(g_strstrip(*item), &range))
            return fail(error, FAILURE_USAGE,
                        "--seeds %s '%s'; give seeds and rising ranges, such as 3,7,10..20",
                        items[1] ? "has" : "is", *item);
        g_array_append_val(seeds->ranges, range);
        /* A list that is longer than that has a seed twice, and is refused. */
        seeds->count = MIN(seeds->count + range.last - range.first + 1, HIGHEST_SEED + 1);
    }
    return TRUE;
}

static gboolean add_standard_input(Seeds *seeds, GError **error)
{
    g_auto(LineBuffer) input = {0};
    char *line = NULL;

    while (input_read_line(&input, &line, error)) {
        if (!line)
            return TRUE;
        if (*g_strstrip(line) != '#' && !add_list(seeds, line, error))
            return FALSE;
    }
    return FALSE;
}

static int compare_ranges(gconstpointer a, gconstpointer b)
{
    const gint64 difference = ((const Range *)a)->first - ((const Range *)b)->first;

    return (difference > 0) - (difference < 0);
}

/* A seed that counted twice would make luck look like evidence. */
static gboolean check_distinct(const Seeds *seeds, GError **error)
{
    g_autoptr(GArray) sorted = g_array_copy(seeds->ranges);
    gint64 highest = -1;

    g_array_sort(sorted, compare_ranges);
    for (guint i = 0; i < sorted->len; i++) {
        const Range range = g_array_index(sorted, Range, i);

        if (range.first <= highest)
            return fail(error, FAILURE_USAGE,
                        "--seeds has %" G_GINT64_FORMAT " twice; give each seed once", range.first);
        highest = range.last;
    }
    return seeds->count > 0 ||
           fail(error, FAILURE_USAGE, "standard input has no seeds; give one or a list a line");
}

gboolean seeds_init_list(Seeds *seeds, const char *list, GError **error)
{
    *seeds = (Seeds){.ranges = g_array_new(FALSE, FALSE, sizeof(Range))};
    return (g_str_equal(list, "-") ? add_standard_input(seeds, error)
                                   : add_list(seeds, list, error)) &&
           check_distinct(seeds, error);
}

void seeds_init_array(Seeds *seeds, const GArray *array)
{
    *seeds = (Seeds){.ranges = g_array_new(FALSE, FALSE, sizeof(Range)), .count = array->len};
    for (guint i = 0; i < array->len; i++) {
        const gint64 seed = g_array_index(array, gint64, i);
        const Range range = {.first = seed, .last = seed, .place = i};

        g_array_append_val(seeds->ranges, range);
    }
}

void seeds_init_secret(Seeds *seeds, gint64 count)
{
    *seeds = (Seeds){.count = count};
}

/* Each comes from the kernel: a generator of our own would let the rows so far tell the next. */
static gboolean draw_secret(gint64 *seed, GError **error)
{
    if (getentropy(seed, sizeof *seed) != 0)
        return fail(error, FAILURE_OTHER, "cannot draw a secret seed: %s", g_strerror(errno));
    *seed &= HIGHEST_SEED;
    return TRUE;
}

static int compare_place_with_range(const void *key, const void *member)
{
    const gint64 place = *(const gint64 *)key;
    const Range *range = member;

    return place < range->place ? -1 : place > range->place + range->last - range->first;
}

gboolean seeds_get(const Seeds *seeds, gint64 place, gint64 *seed, GError **error)
{
    if (!seeds->ranges)
        return draw_secret(seed, error);

    const Range *range = bsearch(&place, seeds->ranges->data, seeds->ranges->len, sizeof(Range),
                                 compare_place_with_range);
    *seed = range->first + place - range->place;
    return TRUE;
}
