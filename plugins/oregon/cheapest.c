/* Dijkstra's algorithm, outwards from the end. Costs are small, so the queue is a ring of lists,
 * one for each cost; being first in, first out, they also keep free stretches short. */
#include "cheapest.h"

enum {
    RING = 21, /* more than any square costs */
};

Way *cheapest_ways(const Layout *layout)
{
    Way *ways = g_new0(Way, layout_cells(layout));
    GQueue ring[RING] = {G_QUEUE_INIT};
    const int end = layout_find(layout, 'Z');
    int waiting = 1;

    for (int cell = 0; cell < layout_cells(layout); cell++)
        ways[cell].cost = cell == end ? 0 : UNREACHABLE;
    g_queue_push_tail(&ring[0], GINT_TO_POINTER(end));

    /* A cell waits under the cost of a way that enters it, so the first way found is the best. */
    for (int cost = 0; waiting > 0; cost++) {
        for (GQueue *due = &ring[cost % RING]; !g_queue_is_empty(due); waiting--) {
            const int cell = GPOINTER_TO_INT(g_queue_pop_head(due));

            for (Direction direction = UP; direction < DIRECTIONS; direction++) {
                const int from = layout_step(layout, cell, direction);

                if (!layout_is_passable(layout, from) || ways[from].cost != UNREACHABLE)
                    continue;
                ways[from] = (Way){.cost = cost, .next = cell};
                g_queue_push_tail(&ring[(cost + layout_cost(layout, from)) % RING],
                                  GINT_TO_POINTER(from));
                waiting++;
            }
        }
    }
    return ways;
}
