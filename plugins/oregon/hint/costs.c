/* Dijkstra's algorithm over what is known, with its average cost as the price of what is not. */
#include "costs.h"

#include "../paths/queue.h"

/* In food. The first two, and the shares below, were tuned for wins on generated maps. */
static const double UNSEEN_PRICE = 3.3;  /* added for a square that may be a river */
static const double FATAL_PRICE = 13;    /* added for one that costs all the food there is */
static const double OFFSHORE_PRICE = 25; /* added for one beyond all the land seen */

/* A second way saves a share of the first one's next price, less a share of how much worse it is.
 */
static const double SECOND_WAY_SAVING = 0.4;
static const double SECOND_WAY_FADING = 0.16;

/* Prices */

static double terrain_price(int terrain)
{
    double sum = 0;

    for (int i = 0; i < TERRAIN_LETTERS; i++)
        sum += square_cost(square_by_letter(terrain_letter(terrain, i)));
    return sum / TERRAIN_LETTERS;
}

static double price_at(const Chart *chart, const Blend *patches, const double prices[TERRAINS],
                       int x, int y)
{
    const int cell = y * chart->land->side + x;
    const Square *square = chart_square(chart, cell);

    if (square)
        return square_cost(square) + (square_cost(square) >= chart->land->food ? FATAL_PRICE : 0);

    const Blend blend = terrain_at(chart->found, patches, x, y);
    double price = 0;
    if (chart->land->letters[cell] == UNSEEN)
        price = MAX(x, y) > chart->size ? OFFSHORE_PRICE : UNSEEN_PRICE;
    for (int terrain = 0; terrain < TERRAINS; terrain++)
        price += blend.of[terrain] * prices[terrain];
    return price;
}

static void set_prices(Forecast *forecast, const Chart *chart)
{
    const int side = chart->land->side;
    double prices[TERRAINS];

    for (int terrain = 0; terrain < TERRAINS; terrain++)
        prices[terrain] = terrain_price(terrain);
    for (int y = 1; y < side - 1; y++)
        for (int x = 1; x < side - 1; x++)
            forecast->outlooks[y * side + x].price =
                (int)(CRUMBS * price_at(chart, forecast->patches, prices, x, y));
}

/* Ways */

/* Offers a square the way on through `via`, at `cost`; offers come cheapest first. Returns whether
 * that improved its outlook. A second way that is nearly as good is worth something while the first
 * is undiscovered, since the player can then look, and choose. */
static gboolean offer_way(const Chart *chart, Outlook *outlooks, int cell, int via, int cost)
{
    Outlook *outlook = &outlooks[cell];

    if (++outlook->options == 1) {
        outlook->onward = cost;
        outlook->next = via;
        return TRUE;
    }
    if (outlook->options > 2 || chart_square(chart, outlook->next))
        return FALSE;

    const int saving = (int)(SECOND_WAY_SAVING * outlooks[outlook->next].price -
                             SECOND_WAY_FADING * (cost - outlook->onward));
    outlook->onward -= MAX(saving, 0);
    return saving > 0;
}

/* Finds the ways to one cell, or if `goal` is 0 to the nearest that is unseen. */
static void find_ways(const Chart *chart, Outlook *outlooks, int goal)
{
    const Layout *land = chart->land;
    g_autoptr(Queue) queue = queue_new(2 * layout_cells(land));
    int rank = 0;

    for (int cell = 0; cell < layout_cells(land); cell++) {
        outlooks[cell] = (Outlook){.price = outlooks[cell].price, .onward = NO_WAY};
        if (goal ? cell == goal : land->letters[cell] == UNSEEN) {
            outlooks[cell].onward = 0;
            outlooks[cell].options = 2;
            queue_add(queue, cell, outlooks[cell].price);
        }
    }
    for (int cell = 0, cost = 0; queue_take(queue, &cell, &cost);) {
        if (outlooks[cell].rank > 0)
            continue;
        outlooks[cell].rank = ++rank;
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int from = layout_step(land, cell, direction);

            if (land->letters[from] != 'O' && outlooks[from].rank == 0 &&
                offer_way(chart, outlooks, from, cell, cost))
                queue_add(queue, from, MAX(outlooks[from].price + outlooks[from].onward, cost));
        }
    }
}

/* An end that has not been seen is looked for at the top left, and then everywhere. */
void forecast_init(Forecast *forecast, const Chart *chart)
{
    const int end = layout_find(chart->land, 'Z');
    const int corner = chart->land->side + 1;

    forecast->patches = terrain_infer(chart->found);
    forecast->outlooks = g_new0(Outlook, layout_cells(chart->land));
    set_prices(forecast, chart);
    if (end >= 0) {
        find_ways(chart, forecast->outlooks, end);
        return;
    }
    if (chart->land->letters[corner] == UNSEEN) {
        forecast->outlooks[corner].price = 0;
        find_ways(chart, forecast->outlooks, corner);
    }
    if (forecast->outlooks[chart->cell].rank == 0)
        find_ways(chart, forecast->outlooks, 0);
}

void forecast_clear(Forecast *forecast)
{
    g_clear_pointer(&forecast->patches, g_free);
    g_clear_pointer(&forecast->outlooks, g_free);
}
