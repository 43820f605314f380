/* Dijkstra's algorithm over what is known, with its average cost as the price of what is not. */
#include "costs.h"

#include "../paths/queue.h"

/* In food. The first two, and the shares below, were tuned for wins on maps of many kinds. */
static const double UNSEEN_PRICE = 3.3;  /* added for a square that may be a river */
static const double FATAL_PRICE = 13;    /* added for one that costs all the food there is */
static const double OFFSHORE_PRICE = 25; /* added for one beyond the coast */

/* A second way saves a share of the first one's next price, less a share of how much worse it is.
 */
static const double SECOND_WAY_SAVING = 0.4;
static const double SECOND_WAY_FADING = 0.16;

/* `kinds` has the cost of each kind of square. */
static double price_at(const Shown *shown, const Belief *belief, const Odds *kinds, int x, int y)
{
    const int cell = y * shown->land->side + x;
    const Square *square = shown_square(shown, cell);

    if (square)
        return square_cost(square) + (square_cost(square) >= shown->land->food ? FATAL_PRICE : 0);

    const Odds odds = belief_odds(belief, cell);
    double price = 0;
    if (shown->land->letters[cell] == UNSEEN)
        price = MAX(x, y) > shown->size ? OFFSHORE_PRICE : UNSEEN_PRICE;
    for (int kind = 0; kind < KINDS; kind++)
        price += odds.of[kind] * kinds->of[kind];
    return price;
}

/* Offers a square the way on through `via`, at `cost`; offers come cheapest first. Returns whether
 * that lowered its cost. A second way that is nearly as good is worth something while the first is
 * undiscovered, since the player can then look, and choose. */
static gboolean offer_way(const Shown *shown, Cost *costs, int cell, int via, int cost)
{
    Cost *own = &costs[cell];

    if (++own->options == 1) {
        own->onward = cost;
        own->next = via;
        return TRUE;
    }
    if (own->options > 2 || shown_square(shown, own->next))
        return FALSE;

    const int saving = (int)(SECOND_WAY_SAVING * costs[own->next].price -
                             SECOND_WAY_FADING * (cost - own->onward));
    own->onward -= MAX(saving, 0);
    return saving > 0;
}

/* Finds the ways to one cell, or if `goal` is 0 to the nearest that is unseen. */
static void find_ways(const Shown *shown, Cost *costs, int goal)
{
    const Layout *land = shown->land;
    g_autoptr(Queue) queue = queue_new(2 * layout_cells(land));
    int rank = 0;

    for (int cell = 0; cell < layout_cells(land); cell++) {
        costs[cell] = (Cost){.price = costs[cell].price, .onward = NO_WAY};
        if (goal ? cell == goal : land->letters[cell] == UNSEEN) {
            costs[cell].onward = 0;
            costs[cell].options = 2;
            queue_add(queue, cell, costs[cell].price);
        }
    }
    for (int cell = 0, cost = 0; queue_take(queue, &cell, &cost);) {
        if (costs[cell].rank > 0)
            continue;
        costs[cell].rank = ++rank;
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int from = layout_step(land, cell, direction);

            if (land->letters[from] != 'O' && costs[from].rank == 0 &&
                offer_way(shown, costs, from, cell, cost))
                queue_add(queue, from, MAX(costs[from].price + costs[from].onward, cost));
        }
    }
}

/* The corner that is farthest from the start. */
static int far_corner(const Shown *shown)
{
    const int side = shown->land->side;
    const int start = layout_find(shown->land, 'X');
    const int x = 2 * (start % side) > shown->size ? 1 : shown->size;
    const int y = 2 * (start / side) > shown->size ? 1 : shown->size;

    return y * side + x;
}

/* An end that has not been seen is looked for in the far corner, and then everywhere. */
Cost *costs_estimate(const Shown *shown, const Belief *belief)
{
    const int side = shown->land->side;
    const int end = layout_find(shown->land, 'Z');
    const int goal = end >= 0 ? end : far_corner(shown);
    Cost *costs = g_new0(Cost, layout_cells(shown->land));
    Odds kinds;

    for (int kind = 0; kind < KINDS; kind++)
        kinds.of[kind] = square_cost(kind_square(kind));
    for (int y = 1; y < side - 1; y++)
        for (int x = 1; x < side - 1; x++)
            costs[y * side + x].price = (int)(CRUMBS * price_at(shown, belief, &kinds, x, y));
    if (end >= 0 || shown->land->letters[goal] == UNSEEN) {
        costs[goal].price = 0;
        find_ways(shown, costs, goal);
    }
    if (end < 0 && costs[shown->cell].rank == 0)
        find_ways(shown, costs, 0);
    return costs;
}
