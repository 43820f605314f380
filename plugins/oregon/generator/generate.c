/* Makes land: patches of prairie, forest and marsh, with rivers across the way to the end.
 * Every roll is a statement of its own, because C leaves the order within an expression open. */
#include "terrain.h"

#include "../oregon.h"
#include "../paths/cheapest.h"

#include <string.h>

enum {
    SMALLEST_SIZE_WITH_RIVERS = 4,
    SIZE_PER_RIVER = 5,
    SHORTEST_RIVER = 3,
    SPARE_FOOD = 25,
    ATTEMPTS = 40,
};

static int roll_below(const GamedHost *host, int limit)
{
    return (int)host->roll(host, limit - 1);
}

/* The land */

static void grow_terrain(const GamedHost *host, Layout *layout)
{
    const int n_patches = patches_across(layout) * patches_across(layout);
    g_autofree int *patches = g_new0(int, n_patches);

    for (int i = 0; i < n_patches; i++)
        patches[i] = roll_below(host, TERRAINS);
    for (int y = 1; y < layout->side - 1; y++) {
        for (int x = 1; x < layout->side - 1; x++) {
            const int dx = roll_below(host, 2);
            const int dy = roll_below(host, 2);
            const int terrain = patches[patch_at(layout, x - dx, y - dy)];

            layout->letters[y * layout->side + x] =
                terrain_letter(terrain, roll_below(host, TERRAIN_LETTERS));
        }
    }
    layout->letters[layout->side + 1] = 'Z';
    layout->letters[layout_cells(layout) - layout->side - 2] = 'X';
}

/* A river winds down and left, or up and right, from a spring to the sea or to another river.
 * One that would be a puddle, or would drown the start or the end, is not made. */
static gboolean run_river(const GamedHost *host, Layout *layout)
{
    const int x = 1 + roll_below(host, layout->side - 2);
    const int y = 1 + roll_below(host, layout->side - 2);
    const Direction flow[] = {x > y ? DOWN : UP, x > y ? LEFT : RIGHT};
    g_autoptr(GArray) course = g_array_new(FALSE, FALSE, sizeof(int));
    int cell = y * layout->side + x;

    while (!strchr("ORXZ", layout->letters[cell])) {
        g_array_append_val(course, cell);
        cell = layout_step(layout, cell, flow[roll_below(host, 2)]);
    }
    if (course->len < SHORTEST_RIVER || strchr("XZ", layout->letters[cell]))
        return FALSE;
    for (guint i = 0; i < course->len; i++)
        layout->letters[g_array_index(course, int, i)] = 'R';
    return TRUE;
}

static void run_rivers(const GamedHost *host, Layout *layout)
{
    const int size = layout->side - 2;
    const int wanted = size < SMALLEST_SIZE_WITH_RIVERS ? 0 : MAX(size / SIZE_PER_RIVER, 1);

    for (int made = 0, attempt = 0; made < wanted && attempt < wanted * ATTEMPTS; attempt++)
        made += run_river(host, layout);
}

/* The food: too little for a blind walk, and enough for the cheapest way */

/* Walks `stride` squares one way, then as many the other, and so on, whatever is there. */
static gboolean blind_walk_wins(const Layout *layout, Direction first, int stride)
{
    const Direction second = first == UP ? LEFT : UP;
    int cell = layout_find(layout, 'X');
    int food = layout->food;

    for (int step = 0; food > 0 && layout->letters[cell] != 'Z'; step++) {
        cell = layout_step(layout, cell, step / stride % 2 == 0 ? first : second);
        food += layout_square(layout, cell)->food;
    }
    return food > 0;
}

static gboolean needs_thought(const Layout *layout)
{
    const int edge = layout->side - 3;

    return !blind_walk_wins(layout, UP, edge) && !blind_walk_wins(layout, LEFT, edge) &&
           !blind_walk_wins(layout, UP, 1) && !blind_walk_wins(layout, LEFT, 1);
}

/* For a player who set less food than the land needs. Rivers are spared for as long as can be. */
static void clear_way(Layout *layout, const Way *ways)
{
    const int start = layout_find(layout, 'X');
    int cost = ways[start].cost;

    for (int pass = 0; pass < 2; pass++) {
        for (int cell = start; layout->letters[cell] != 'Z'; cell = ways[cell].next) {
            if (cost >= layout->food && layout_cost(layout, cell) > 0 &&
                (pass > 0 || layout->letters[cell] != 'R')) {
                cost -= layout_cost(layout, cell);
                layout->letters[cell] = 'N';
            }
        }
    }
}

/* The map's file */

static char *layout_to_text(const Layout *layout)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "MapSize:%d\nViewPort:%d\nFood:%d\n\nMap\n", layout->side - 2,
                    layout->viewport, layout->food);
    for (int cell = 0; cell < layout_cells(layout); cell += layout->side) {
        g_string_append_len(text, layout->letters + cell, layout->side);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}

char *trail_generate(const GamedHost *host, GError **error)
{
    g_autofree Layout *layout = layout_new((int)host->option(host, "size", 0) + 2);
    g_autofree Way *ways = NULL;
    int attempt = 0;

    /* The food always pays for the cheapest way, so the map can be won without a single hare. */
    do {
        grow_terrain(host, layout);
        run_rivers(host, layout);
        g_free(ways);
        ways = cheapest_ways(layout);

        const int cost = ways[layout_find(layout, 'X')].cost;
        layout->food = cost + MIN(SPARE_FOOD, 5 * (layout->side - 3)) + cost / 20 * 5;
    } while (!needs_thought(layout) && ++attempt < ATTEMPTS);

    layout->viewport = USUAL_VIEWPORT;
    if (!apply_options(host, layout, error))
        return NULL;
    clear_way(layout, ways);
    return layout_to_text(layout);
}
