/* Puts together all the views that a match has given. This is the only part of the fair player
 * that touches the real map. */
#include "shown.h"

enum {
    MARGINS = 4, /* the border on both sides, and the two rows that Shown describes */
};

static const Node *node_at(const Node *const *nodes, int side, int x, int y)
{
    return MAX(x, y) < side ? nodes[y * side + x] : NULL;
}

/* The legal moves give away the ocean next to the player, even if the viewport does not. */
static char recall(const Node *const *nodes, int side, int x, int y)
{
    const Node *node = node_at(nodes, side, x, y);

    if (node && (node->seen || node->discovered))
        return node_shown_letter(node);
    for (Direction way = UP; node && node->threat_type == OCEAN && way < DIRECTIONS; way++) {
        const Node *shore = node_at(nodes, side, x + direction_dx(way), y + direction_dy(way));

        if (shore && shore->walked)
            return 'O';
    }
    return UNSEEN;
}

/* The greatest x or y of any land seen, if there is ocean beyond it; and otherwise more, and
 * at least the usual size. */
static int guess_size(const Node *const *nodes, int side)
{
    int land = 0;
    int ocean = 0;

    for (int y = 1; y < side; y++) {
        for (int x = 1; x < side; x++) {
            const char letter = recall(nodes, side, x, y);
            int *farthest = letter == 'O' ? &ocean : &land;

            *farthest = MAX(*farthest, letter == UNSEEN ? 0 : MAX(x, y));
        }
    }
    return ocean > land ? land : MAX(land + 1, USUAL_SIZE);
}

/* Beyond the coast, the views do not tell a map's own ocean from what lies outside it. */
Shown show_trail(const Trail *trail)
{
    g_autofree const Node **nodes = viewport_overlay(&trail->viewport);
    const Node *encounter = trail_encounter(trail);
    const int size = guess_size(nodes, trail->land.side);
    const int side = size + MARGINS;
    const Shown shown = {
        .land = layout_new(side),
        .found = layout_new(side),
        .size = size,
        .cell = node_cell(trail->viewport.centre, side),
        .encounter = encounter ? node_cell(encounter, side) : 0,
    };

    shown.land->food = trail->food;
    for (int y = 1; y < side - 1; y++) {
        for (int x = 1; x < side - 1; x++) {
            const int cell = y * side + x;

            shown.land->letters[cell] = shown.found->letters[cell] =
                (char)(MAX(x, y) <= size + 1 ? recall(nodes, trail->land.side, x, y) : UNSEEN);
            if (shown.land->letters[cell] == 'N')
                shown.found->letters[cell] = trail->layout->letters[y * trail->land.side + x];
        }
    }
    return shown;
}
