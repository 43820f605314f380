/* What the player has been shown of the land. The fair player is given this and nothing else. */
#pragma once

#include "../oregon.h"

/* The letters that a chart has beside a map's. */
enum {
    UNEXPLORED = 'U', /* in view once, so not ocean, a river or the end */
    UNSEEN = '?',
};

/* No view gives the map's size, so a chart has its own: the land seen so far, a margin of what is
 * known about the next row and column, one more that stands for all beyond, and a border. */
typedef struct {
    Layout *land;  /* as it is now, with the player's food */
    Layout *found; /* the same, with the hunted animals still in place */
    int size;      /* the greatest x or y of any land seen */
    int cell;      /* the player's */
    int encounter; /* the cell being faced, or 0 */
} Chart;

void chart_init(Chart *chart, const Trail *trail);
void chart_clear(Chart *chart);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chart, chart_clear)

/* The square in a cell, or NULL if it has not been discovered. */
static inline const Square *chart_square(const Chart *chart, int cell)
{
    return layout_square(chart->land, cell);
}
