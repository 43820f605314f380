/* Dijkstra's algorithm, outwards from the end. The queue is first in, first out, which keeps free
 * stretches short. */
#include "cheapest.h"

#include "queue.h"

Way *cheapest_ways(const Layout *layout)
{
    Way *ways = g_new0(Way, layout_cells(layout));
    g_autoptr(Queue) queue = queue_new(layout_cells(layout));
    const int end = layout_find(layout, 'Z');

    for (int cell = 0; cell < layout_cells(layout); cell++)
        ways[cell].cost = cell == end ? 0 : UNREACHABLE;
    queue_add(queue, end, 0);

    /* A cell waits under the cost of a way that enters it, so the first way found is the best. */
    for (int cell = 0, cost = 0; queue_take(queue, &cell, &cost);) {
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int from = layout_step(layout, cell, direction);

            if (!layout_is_passable(layout, from) || ways[from].cost != UNREACHABLE)
                continue;
            ways[from] = (Way){.cost = cost, .next = cell};
            queue_add(queue, from, cost + layout_cost(layout, from));
        }
    }
    return ways;
}
