#include "land.h"

/* The nodes share one allocation, since they live and die together. */
void land_init(Land *land, const Layout *layout)
{
    const int side = layout->side;
    Node *nodes = g_new0(Node, layout_cells(layout));

    for (int cell = 0; cell < layout_cells(layout); cell++) {
        const Square *square = layout_square(layout, cell);
        Node *node = &nodes[cell];

        node->type = square->type;
        node->threat = square->threat;
        node->x = cell % side;
        node->y = cell / side;
        if (node->x > 0)
            node_link(node, LEFT, node - 1);
        if (node->y > 0)
            node_link(node, UP, node - side);
    }
    *land = (Land){.top_left = nodes, .side = side};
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
    while (node->x != x)
        node = node->x < x ? node->right : node->left;
    while (node->y != y)
        node = node->y < y ? node->down : node->up;
    *cursor = node;
    return node;
}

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
    to->type = from->type;
    to->threat = from->threat;
    to->discovered = from->discovered;
}

const Square *node_square(const Node *node)
{
    return square_by_threat(node->type, node->threat);
}
