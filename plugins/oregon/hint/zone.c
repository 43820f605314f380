#include "zone.h"

gboolean zone_takes_in(const Zone *zone, int cell)
{
    const Square *square = shown_square(&zone->shown, cell);

    return !zone->on_toll && square && square_cost(square) == 0 && square->type != END;
}

/* Breadth first, so that the first steps are those of shortest walks. */
static void flood(Zone *zone, GArray *queue)
{
    Layout *land = zone->shown.land;

    g_array_append_val(queue, zone->shown.cell);
    zone->first_step[zone->shown.cell] = zone->shown.cell;
    for (guint i = 0; i < queue->len; i++) {
        const int cell = g_array_index(queue, int, i);

        land->food += land->letters[cell] == 'H' ? HARE_GAIN : 0;
        if (zone->hare == 0 && land->letters[cell] == 'H')
            zone->hare = cell;
        for (Direction direction = UP; direction < DIRECTIONS; direction++) {
            const int next = layout_step(land, cell, direction);

            if (zone->first_step[next] != 0 || land->letters[next] == 'O')
                continue;
            zone->first_step[next] = i == 0 ? next : zone->first_step[cell];
            g_array_append_val(zone_takes_in(zone, next) ? queue : zone->edge, next);
        }
    }
}

Zone zone_around(Shown shown)
{
    Zone zone = {
        .shown = shown,
        .belief = belief_from(shown.found),
        .on_toll = layout_cost(shown.land, shown.cell) > 0,
        .rank = G_MAXINT,
        .edge = g_array_new(FALSE, FALSE, sizeof(int)),
        .first_step = g_new0(int, layout_cells(shown.land)),
    };
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(int));

    flood(&zone, cells);
    zone.costs = costs_estimate(&shown, zone.belief);
    for (guint i = 0; i < cells->len; i++)
        zone.rank = MIN(zone.rank, zone.costs[g_array_index(cells, int, i)].rank);
    return zone;
}

void zone_clear(Zone *zone)
{
    g_free(zone->shown.land);
    g_free(zone->shown.found);
    g_free(zone->belief);
    g_free(zone->costs);
    g_array_unref(zone->edge);
    g_free(zone->first_step);
}
