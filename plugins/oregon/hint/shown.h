/* What the player has been shown of the land. The fair player is given this and nothing else. */
#pragma once

#include "../oregon.h"

/* Beside a map's letters there is the view's U, for land that is not a river or the end, and: */
enum {
    UNSEEN = '?',
};

/* No view gives the map's size, so these layouts have their own: the land that there seems to be,
 * a row and a column for its coast, one more that stands for all beyond, and a border. */
typedef struct {
    Layout *land;  /* as it is now, with the player's food */
    Layout *found; /* the same, with the hunted animals still in place */
    int size;      /* of the land, as far as the player can tell */
    int cell;      /* the player's */
    int encounter; /* the cell being faced, or 0 */
} Shown;

/* Free both layouts with g_free(). */
Shown show_trail(const Trail *trail);

/* The square in a cell, or NULL if it has not been discovered. */
static inline const Square *shown_square(const Shown *shown, int cell)
{
    return layout_square(shown->land, cell);
}
