/* Walks a plan on a copy of the map, noting each move. */
#include "route.h"

enum {
    ANY_HARE = -1,
};

typedef struct {
    guint trip;        /* the last one that reached this cell */
    Direction heading; /* the step that reached it */
} Footprint;

typedef struct {
    Layout *layout; /* a copy, on which hunted animals and the food are kept up to date */
    int cell;
    GPtrArray *moves;
    Footprint *footprints;
    int *queue;
    guint trip;
} Walker;

/* Walking over free land */

static void take_step(Walker *walker, Direction direction)
{
    walker->cell = layout_step(walker->layout, walker->cell, direction);

    const Square *square = layout_square(walker->layout, walker->cell);
    g_ptr_array_add(walker->moves, (gpointer)direction_name(direction));
    if (square_answer(square))
        g_ptr_array_add(walker->moves, (gpointer)square_answer(square));
    if (square->type == ANIMAL)
        walker->layout->letters[walker->cell] = 'N';
    walker->layout->food += square->food;
}

/* Breadth first over free land. Returns the cell reached, or -1. */
static int find_path(Walker *walker, int target)
{
    const Layout *layout = walker->layout;
    int count = 0;

    walker->footprints[walker->cell].trip = ++walker->trip;
    walker->queue[count++] = walker->cell;
    for (int i = 0; i < count; i++) {
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int next = layout_step(layout, walker->queue[i], direction);

            if (walker->footprints[next].trip == walker->trip)
                continue;
            walker->footprints[next] = (Footprint){.trip = walker->trip, .heading = direction};
            if (next == target || (target == ANY_HARE && layout->letters[next] == 'H'))
                return next;
            if (layout_is_passable(layout, next) && layout_cost(layout, next) == 0)
                walker->queue[count++] = next;
        }
    }
    return -1;
}

/* Returns FALSE if there is no path, or no need of one. */
static gboolean walk_to(Walker *walker, int target)
{
    int cell = target == walker->cell ? -1 : find_path(walker, target);
    int length = 0;

    if (cell < 0)
        return FALSE;
    while (cell != walker->cell) {
        const Direction heading = walker->footprints[cell].heading;

        walker->queue[length++] = (int)heading;
        cell = layout_step(walker->layout, cell, direction_opposite(heading));
    }
    while (length > 0)
        take_step(walker, walker->queue[--length]);
    return TRUE;
}

/* Not from a river or a disease, which it would cost food to come back to. */
static void hunt_free_hares(Walker *walker)
{
    if (layout_cost(walker->layout, walker->cell) > 0)
        return;
    while (walk_to(walker, ANY_HARE))
        continue;
}

/* The whole route */

/* Stops only where the way enters or leaves a costly square, so free land is crossed directly. */
static void follow_cheapest_way(Walker *walker, const Layout *layout, const Way *ways, int from)
{
    for (int cell = from; layout->letters[ways[cell].next] != 'Z'; cell = ways[cell].next) {
        if (layout_cost(layout, cell) > 0 || layout_cost(layout, ways[cell].next) > 0) {
            walk_to(walker, ways[cell].next);
            hunt_free_hares(walker);
        }
    }
    walk_to(walker, layout_find(layout, 'Z'));
}

int route_follow(const Plan *plan, const Layout *layout, const Way *ways, int start,
                 GPtrArray *moves)
{
    g_autofree Layout *copy = layout_copy(layout);
    g_autofree Footprint *footprints = g_new0(Footprint, layout_cells(layout));
    g_autofree int *queue = g_new(int, layout_cells(layout));
    Walker walker = {
        .layout = copy, .cell = start, .moves = moves, .footprints = footprints, .queue = queue};
    const int *stops = &g_array_index(plan->stops, int, 0);
    const guint last = plan->stops->len - 1;

    hunt_free_hares(&walker);
    for (guint i = 0; i < last; i++) {
        walk_to(&walker, stops[i]);
        hunt_free_hares(&walker);
    }
    follow_cheapest_way(&walker, layout, ways, stops[last]);
    return copy->food;
}
