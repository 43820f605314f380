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
} SeedRange;

void seeds_clear(Seeds *seeds)
{
    g_clear_pointer(&seeds->ranges, g_array_unref);
    g_clear_pointer(&seeds->drawn, g_hash_table_unref);
}

static gboolean read_range(const char *text, SeedRange *range)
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
        SeedRange range = {.place = seeds->count};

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
    const gint64 difference = ((const SeedRange *)a)->first - ((const SeedRange *)b)->first;

    return (difference > 0) - (difference < 0);
}

/* A seed that counted twice would make luck look like evidence. */
static gboolean check_distinct(const Seeds *seeds, GError **error)
{
    g_autoptr(GArray) sorted = g_array_copy(seeds->ranges);
    gint64 highest = -1;

    g_array_sort(sorted, compare_ranges);
    for (guint i = 0; i < sorted->len; i++) {
        const SeedRange range = g_array_index(sorted, SeedRange, i);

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
    *seeds = (Seeds){.ranges = g_array_new(FALSE, FALSE, sizeof(SeedRange))};
    return (g_str_equal(list, "-") ? add_standard_input(seeds, error)
                                   : add_list(seeds, list, error)) &&
           check_distinct(seeds, error);
}

void seeds_init_array(Seeds *seeds, const GArray *array)
{
    *seeds = (Seeds){.ranges = g_array_new(FALSE, FALSE, sizeof(SeedRange)), .count = array->len};
    for (guint i = 0; i < array->len; i++) {
        const gint64 seed = g_array_index(array, gint64, i);
        const SeedRange range = {.first = seed, .last = seed, .place = i};

        g_array_append_val(seeds->ranges, range);
    }
}

void seeds_init_secret(Seeds *seeds, gint64 count)
{
    *seeds = (Seeds){.count = count,
                     .drawn = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free)};
}

gboolean seeds_settle(const Seeds *seeds, gint64 place, gint64 seed)
{
    if (seeds->drawn && !g_hash_table_contains(seeds->drawn, &place))
        g_hash_table_insert(seeds->drawn, g_memdup2(&place, sizeof place),
                            g_memdup2(&seed, sizeof seed));
    return seeds_get(seeds, place) == seed;
}

void seeds_forget(const Seeds *seeds, gint64 place)
{
    if (seeds->drawn)
        g_hash_table_remove(seeds->drawn, &place);
}

/* Each comes from the kernel: a generator of our own would let the rows so far tell the next. */
static gint64 get_secret(const Seeds *seeds, gint64 place)
{
    const gint64 *drawn = g_hash_table_lookup(seeds->drawn, &place);
    gint64 bits = 0;

    if (drawn)
        return *drawn;
    if (getentropy(&bits, sizeof bits) != 0)
        g_error("cannot draw a secret seed: %s", g_strerror(errno));
    seeds_settle(seeds, place, bits & HIGHEST_SEED);
    return bits & HIGHEST_SEED;
}

static int compare_place_with_range(const void *key, const void *member)
{
    const gint64 place = *(const gint64 *)key;
    const SeedRange *range = member;

    return place < range->place ? -1 : place > range->place + range->last - range->first;
}

gint64 seeds_get(const Seeds *seeds, gint64 place)
{
    if (!seeds->ranges)
        return get_secret(seeds, place);

    const SeedRange *range = bsearch(&place, seeds->ranges->data, seeds->ranges->len,
                                     sizeof(SeedRange), compare_place_with_range);
    return range->first + place - range->place;
}

json_t *seeds_as_json(const Seeds *seeds)
{
    g_autoptr(GString) list = g_string_new(NULL);

    if (!seeds->ranges)
        return json_integer(seeds->count);
    for (guint i = 0; i < seeds->ranges->len; i++) {
        const SeedRange range = g_array_index(seeds->ranges, SeedRange, i);

        g_string_append_printf(list, ",%" G_GINT64_FORMAT "..%" G_GINT64_FORMAT, range.first,
                               range.last);
    }
    return json_string(list->str + 1);
}
