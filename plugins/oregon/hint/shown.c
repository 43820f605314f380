/* Puts together all the views that a match has given, from the squares that the player has stood
 * on. This is the only part of the fair player that touches the real map. */
#include "shown.h"

enum {
    MARGINS = 4, /* the border on both sides, and the two rows that Chart describes */
};

/* Every square that has been in view, as a count of the walked squares that it is in view of. Each
 * of those marks the corners of its view, and running sums fill the rectangles in. */
static int *count_sightings(const Node *const *nodes, int side, int radius)
{
    int *counts = g_new0(int, (gsize)(side + 1) * (side + 1));
    const int row = side + 1;

    for (int cell = 0; cell < side * side; cell++) {
        const Node *node = nodes[cell];

        if (!node->walked)
            continue;

        const int top = MAX(node->y_location - radius, 0) * row;
        const int bottom = MIN(node->y_location + radius + 1, side) * row;
        const int left = MAX(node->x_location - radius, 0);
        const int right = MIN(node->x_location + radius + 1, side);
        counts[top + left]++;
        counts[top + right]--;
        counts[bottom + left]--;
        counts[bottom + right]++;
    }
    for (int y = 0; y < side; y++) {
        for (int x = 0, sum = 0; x < side; x++) {
            sum += counts[y * row + x];
            counts[y * row + x] = sum + (y > 0 ? counts[(y - 1) * row + x] : 0);
        }
    }
    return counts;
}

/* The legal moves give away the ocean next to the player, even if the viewport does not. */
static void chart_shore(Layout *seen, const Node *const *nodes, const Node *node)
{
    for (Direction direction = UP; direction < DIRECTIONS; direction++) {
        const int next = layout_step(seen, node_cell(node, seen->side), direction);

        if (nodes[next]->threat_type == OCEAN)
            seen->letters[next] = 'O';
    }
}

/* The letters that the views have shown, on a layout of the map's real size. */
static Layout *gather_views(const Trail *trail)
{
    const int side = trail->land.side;
    g_autofree const Node **nodes = viewport_overlay(&trail->viewport);
    g_autofree int *sightings = count_sightings(nodes, side, trail->viewport.width / 2);
    Layout *seen = layout_new(side);

    for (int cell = 0; cell < layout_cells(seen); cell++) {
        const Node *node = nodes[cell];
        const gboolean is_known = node->discovered || sightings[cell + node->y_location] > 0;

        seen->letters[cell] = (char)(is_known ? node_shown_letter(node) : UNSEEN);
    }
    for (int cell = 0; cell < layout_cells(seen); cell++)
        if (nodes[cell]->walked)
            chart_shore(seen, nodes, nodes[cell]);
    return seen;
}

static int measure_land(const Layout *seen)
{
    int size = 0;

    for (int y = 0, cell = 0; y < seen->side; y++)
        for (int x = 0; x < seen->side; x++, cell++)
            if (seen->letters[cell] != 'O' && seen->letters[cell] != UNSEEN)
                size = MAX(size, MAX(x, y));
    return size;
}

/* All that is copied lies within the map, whose border is at `size` + 1 or beyond. */
void chart_init(Chart *chart, const Trail *trail)
{
    g_autofree Layout *seen = gather_views(trail);
    const Node *encounter = trail_encounter(trail);
    const int size = measure_land(seen);
    const int side = size + MARGINS;

    *chart = (Chart){
        .land = layout_new(side),
        .found = layout_new(side),
        .size = size,
        .cell = node_cell(trail->viewport.centre, side),
        .encounter = encounter ? node_cell(encounter, side) : 0,
    };
    chart->land->food = trail->food;
    for (int y = 1; y < side - 1; y++) {
        for (int x = 1; x < side - 1; x++) {
            const int on_map = y * seen->side + x;
            const int cell = y * side + x;

            chart->land->letters[cell] =
                (char)(MAX(x, y) <= size + 1 ? seen->letters[on_map] : UNSEEN);
            chart->found->letters[cell] = chart->land->letters[cell];
            if (chart->land->letters[cell] == 'N')
                chart->found->letters[cell] = trail->layout->letters[on_map];
        }
    }
}

void chart_clear(Chart *chart)
{
    g_clear_pointer(&chart->land, g_free);
    g_clear_pointer(&chart->found, g_free);
}
