/* A map as its file gives it: three numbers and a grid of letters. The reader, the generator and
 * the solver work on this; play runs on the linked map made from it. */
#pragma once

#include "squares.h"

enum {
    SMALLEST_SIZE = 2,
    USUAL_SIZE = 8,
    LARGEST_SIZE = 256,
    USUAL_VIEWPORT = 5,
    WIDEST_VIEWPORT = 101,
    MOST_FOOD = 1000000,
};

/* A "cell" is an index into `letters`: y * side + x. */
typedef struct {
    int side; /* MapSize plus the ocean border */
    int viewport;
    int food;
    char letters[];
} Layout;

/* All ocean. Free it with g_free(). */
Layout *layout_new(int side);

/* The cell of the first square with that letter, or -1. */
int layout_find(const Layout *layout, char letter);

static inline int layout_cells(const Layout *layout)
{
    return layout->side * layout->side;
}

/* `cell` must lie inside the border. */
static inline int layout_step(const Layout *layout, int cell, Direction direction)
{
    return cell + direction_dy(direction) * layout->side + direction_dx(direction);
}

static inline const Square *layout_square(const Layout *layout, int cell)
{
    return square_by_letter(layout->letters[cell]);
}

static inline int layout_cost(const Layout *layout, int cell)
{
    return square_cost(layout_square(layout, cell));
}

/* Whether a walk can go on through a cell. It cannot through the end, which finishes it. */
static inline gboolean layout_is_passable(const Layout *layout, int cell)
{
    return layout->letters[cell] != 'O' && layout->letters[cell] != 'Z';
}
