/* Chooses a move from a chart.
 *
 * The player's zone is the discovered land that is free to walk to. Where the player stands in it
 * does not matter, so the choice is which square at its edge to make for: one to look into, a beast
 * to hunt, or a toll, that is a river or a sickness. A player who stands on a toll has a zone of
 * that square alone.
 *
 * It cannot walk to and fro. Until the chart or the forecast changes, which can happen only so
 * often, a zone keeps its target and every step comes nearer to it; and the only targets that
 * change neither lead to a zone of lower rank. */
#include "chance.h"

/* These two were tuned for wins on generated maps. */
static const double SICKNESS_FEAR = 1.4;  /* a sickness may have to be crossed again */
static const double STRAYING_SHARE = 0.2; /* of how far behind the best way a look would be */

static const double STARVING_PRICE = 1000;

typedef struct {
    const char *move; /* a constant */
    double win_chance;
} Advice;

typedef struct {
    const Chart *chart;
    const Forecast *forecast;
    gboolean on_toll;
    int rank;        /* the lowest in the zone */
    GArray *edge;    /* the cells next to the zone */
    int hare;        /* the nearest in the zone, or 0 */
    int *first_step; /* for each cell in or next to the zone: the cell by which to set out for it */
} Zone;

/* The zone */

static gboolean is_free(const Square *square)
{
    return square && square_cost(square) == 0 && square->type != END;
}

/* Breadth first, so that the first steps are those of shortest walks. */
static void flood_zone(Zone *zone)
{
    const Chart *chart = zone->chart;
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(int));

    g_array_append_val(queue, chart->cell);
    zone->first_step[chart->cell] = chart->cell;
    for (guint i = 0; i < queue->len; i++) {
        const int cell = g_array_index(queue, int, i);

        zone->rank = MIN(zone->rank, zone->forecast->outlooks[cell].rank);
        if (zone->hare == 0 && chart->land->letters[cell] == 'H')
            zone->hare = cell;
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int next = layout_step(chart->land, cell, direction);
            const gboolean is_inside = !zone->on_toll && is_free(chart_square(chart, next));

            if (zone->first_step[next] != 0 || chart->land->letters[next] == 'O')
                continue;
            zone->first_step[next] = i == 0 ? next : zone->first_step[cell];
            g_array_append_val(is_inside ? queue : zone->edge, next);
        }
    }
}

/* What each choice is likely to cost, in food, all the way to the end */

static double onward(const Zone *zone, int cell)
{
    return (double)zone->forecast->outlooks[cell].onward / CRUMBS;
}

static double fatal_price(const Zone *zone, const Square *square)
{
    return square && square_cost(square) >= zone->chart->land->food ? STARVING_PRICE : 0;
}

static double forecast_through(const Zone *zone, int cell)
{
    return (double)zone->forecast->outlooks[cell].price / CRUMBS + onward(zone, cell) +
           fatal_price(zone, chart_square(zone->chart, cell));
}

/* If a cell turns out to hold `square`, and `otherwise` is the best of the other choices. */
static double cost_of_finding(const Zone *zone, int cell, const Square *square, double otherwise)
{
    const double ahead = onward(zone, cell);
    const double either_way = zone->on_toll ? ahead : MIN(ahead, otherwise);

    if (square->type == DISEASE)
        return either_way + SICKNESS_FEAR * square_cost(square);
    if (square_cost(square) > 0)
        return MIN(ahead + square_cost(square), otherwise);
    return either_way;
}

static double cost_of_looking(const Zone *zone, int cell, double otherwise)
{
    const Layout *found = zone->chart->found;
    const Blend blend =
        terrain_at(found, zone->forecast->patches, cell % found->side, cell / found->side);
    double sum = 0;

    for (int terrain = 0; terrain < TERRAINS; terrain++)
        for (int i = 0; i < TERRAIN_LETTERS; i++)
            sum += blend.of[terrain] * cost_of_finding(zone, cell,
                                                       square_by_letter(terrain_letter(terrain, i)),
                                                       otherwise);
    return sum / TERRAIN_LETTERS;
}

/* Only a hunt may lead away from the end, since it cannot be repeated. */
static double cost_of_entering(const Zone *zone, int cell, const Square *square)
{
    if (square->type != ANIMAL && zone->forecast->outlooks[cell].rank > zone->rank)
        return G_MAXDOUBLE;
    return onward(zone, cell) - square->food + fatal_price(zone, square);
}

/* Choosing */

/* The cell at the edge with the best forecast, but for `except`; or 0. The ranks break ties, since
 * the order of the edge depends on where the player stands. */
static int best_forecast(const Zone *zone, int except)
{
    const Outlook *outlooks = zone->forecast->outlooks;
    int best = 0;
    double lowest = G_MAXDOUBLE;

    for (guint i = 0; i < zone->edge->len; i++) {
        const int cell = g_array_index(zone->edge, int, i);
        const double cost = forecast_through(zone, cell);

        if (cell != except &&
            (cost < lowest || (cost == lowest && outlooks[cell].rank < outlooks[best].rank))) {
            best = cell;
            lowest = cost;
        }
    }
    return best;
}

static int weigh_edge(const Zone *zone)
{
    const Outlook *outlooks = zone->forecast->outlooks;
    const int first = best_forecast(zone, 0);
    const int second = best_forecast(zone, first);
    const double by_first = forecast_through(zone, first);
    const double by_second = second ? forecast_through(zone, second) : NO_WAY;
    int best = 0;
    double lowest = G_MAXDOUBLE;

    for (guint i = 0; i < zone->edge->len; i++) {
        const int cell = g_array_index(zone->edge, int, i);
        const Square *square = chart_square(zone->chart, cell);
        const double cost =
            square ? cost_of_entering(zone, cell, square)
                   : cost_of_looking(zone, cell, cell == first ? by_second : by_first) +
                         STRAYING_SHARE * (onward(zone, cell) - by_first);

        if (cost < lowest || (cost == lowest && outlooks[cell].rank < outlooks[best].rank)) {
            best = cell;
            lowest = cost;
        }
    }
    return best;
}

/* The cell to step to. */
static int choose_step(const Chart *chart, const Forecast *forecast)
{
    g_autoptr(GArray) edge = g_array_new(FALSE, FALSE, sizeof(int));
    g_autofree int *first_step = g_new0(int, layout_cells(chart->land));
    Zone zone = {
        .chart = chart,
        .forecast = forecast,
        .on_toll = !is_free(chart_square(chart, chart->cell)),
        .rank = G_MAXINT,
        .edge = edge,
        .first_step = first_step,
    };

    if (chart->encounter && !zone.on_toll && is_free(chart_square(chart, chart->encounter)))
        return chart->encounter;
    flood_zone(&zone);
    if (zone.hare)
        return first_step[zone.hare];
    if (is_sure_win(chart, forecast))
        return forecast->outlooks[chart->cell].next;
    return first_step[weigh_edge(&zone)];
}

static const char *move_towards(const Chart *chart, int cell)
{
    Direction direction = UP;

    if (chart->encounter)
        return cell == chart->encounter ? square_answer(chart_square(chart, cell)) : "retreat";
    while (direction < RIGHT && layout_step(chart->land, chart->cell, direction) != cell)
        direction++;
    return direction_name(direction);
}

/* Where the ocean is known to cut the player off, nothing else may be able to end the match. */
static Advice fair_advice(const Chart *chart)
{
    g_auto(Forecast) forecast = {0};

    forecast_init(&forecast, chart);
    if (forecast.outlooks[chart->cell].onward == NO_WAY)
        return (Advice){.move = "exit"};
    return (Advice){.move = move_towards(chart, choose_step(chart, &forecast)),
                    .win_chance = win_chance(chart, &forecast)};
}

void trail_hint(const GamedHost *host, gconstpointer state, GamedHint *hint)
{
    g_auto(Chart) chart = {0};

    chart_init(&chart, state);

    const Advice advice = fair_advice(&chart);
    host->offer(host, advice.move);
    hint->has_win_chance = TRUE;
    hint->win_chance = advice.win_chance;
}
