/* Building the linked map, and finding one's way about it. */
#include "map.h"

/* The map */

/* The nodes share one allocation, since they live and die together. */
void land_init(Land *land, const Layout *layout)
{
    const int side = layout->side;
    Node *node = g_new(Node, layout_cells(layout));

    *land = (Land){.top_left = node, .side = side};
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++, node++) {
            const Square *square = layout_square(layout, y * side + x);

            *node = (Node){
                .threat = square_threat(square),
                .threat_type = square->type,
                .x_location = (gint16)x,
                .y_location = (gint16)y,
                .up = y > 0 ? node - side : NULL,
                .down = y < side - 1 ? node + side : NULL,
                .left = x > 0 ? node - 1 : NULL,
                .right = x < side - 1 ? node + 1 : NULL,
            };
        }
    }
}

void land_clear(Land *land)
{
    g_clear_pointer(&land->top_left, g_free);
}

Node *land_seek(const Land *land, Node **cursor, int x, int y)
{
    Node *node = *cursor;

    if (x < 0 || y < 0 || x >= land->side || y >= land->side)
        return NULL;
    while (node->x_location != x)
        node = node->x_location < x ? node->right : node->left;
    while (node->y_location != y)
        node = node->y_location < y ? node->down : node->up;
    *cursor = node;
    return node;
}

/* One node */

static void point(Node *from, Direction direction, Node *to)
{
    Node **const links[] = {
        [UP] = &from->up, [DOWN] = &from->down, [LEFT] = &from->left, [RIGHT] = &from->right};

    *links[direction] = to;
}

void node_link(Node *node, Direction direction, Node *next)
{
    point(node, direction, next);
    if (next)
        point(next, direction_opposite(direction), node);
}

void node_copy_contents(Node *to, const Node *from)
{
    to->threat_type = from->threat_type;
    to->threat = from->threat;
    to->discovered = from->discovered;
    to->seen = from->seen;
    to->walked = from->walked;
}

const Square *node_square(const Node *node)
{
    return square_by_threat(node->threat_type, node->threat);
}
