/* Best play from the middle of a match: the search gives a plan, which is then walked on a copy of
 * the map for its moves. */
#include "search.h"

#include "../oregon.h"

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

/* Appends the moves, which are constant strings, and returns the food that they leave. */
static int follow_plan(const Plan *plan, const Layout *layout, const Way *ways, int start,
                       GPtrArray *moves)
{
    g_autofree Layout *copy = g_memdup2(layout, sizeof *layout + layout_cells(layout));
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

/* The map as the hunts so far have left it. */
static Layout *present_layout(const Trail *trail)
{
    g_autofree const Node **nodes = viewport_overlay(&trail->viewport);
    Layout *layout = layout_new(trail->land.side);

    layout->food = trail->food;
    for (int cell = 0; cell < layout_cells(layout); cell++)
        layout->letters[cell] = node_square(nodes[cell])->letter;
    return layout;
}

/* A route begins with a step. In an encounter, that step has been taken or must be taken back. */
static void offer_route(const GamedHost *host, const Trail *trail, const GPtrArray *moves)
{
    guint first = 0;

    if (trail->in_encounter && g_str_equal(moves->pdata[0], direction_name(trail->facing)))
        first = 1;
    else if (trail->in_encounter)
        host->offer(host, "retreat");
    for (guint i = first; i < moves->len; i++)
        host->offer(host, moves->pdata[i]);
}

void trail_solve(const GamedHost *host, gconstpointer state, GamedSolution *solution)
{
    const Trail *trail = state;
    const int start = node_cell(trail->viewport.centre, trail->land.side);
    g_autofree Layout *layout = present_layout(trail);
    g_autofree Way *ways = cheapest_ways(layout);
    g_autoptr(GPtrArray) moves = g_ptr_array_new();
    const Plan plan = search_plan(host, layout, ways, start);

    solution->proven = plan.proven;
    if (plan.stops->len > 0) {
        solution->win_probability = 1;
        solution->expected_score = follow_plan(&plan, layout, ways, start, moves);
        offer_route(host, trail, moves);
    } else if (plan.proven) {
        host->offer(host, "exit");
    }
    g_array_unref(plan.stops);
}
