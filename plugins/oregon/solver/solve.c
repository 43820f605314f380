/* Best play from the middle of a match. */
#include "route.h"

#include "../oregon.h"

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
        solution->expected_score = route_follow(&plan, layout, ways, start, moves);
        offer_route(host, trail, moves);
    } else if (plan.proven) {
        host->offer(host, "exit");
    }
    g_array_unref(plan.stops);
}
