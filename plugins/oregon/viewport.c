/* Copying squares into the viewport, and writing them back as they leave it. */
#include "viewport.h"

/* Edges: the row or column on one side */

/* The direction in which the edge on a side runs from its top or left end. */
static Direction along(Direction side)
{
    return side == UP || side == DOWN ? RIGHT : DOWN;
}

static Node *farthest(Node *node, Direction direction)
{
    for (Node *next = node; next; next = node_next(node, direction))
        node = next;
    return node;
}

static Node *edge_start(const Viewport *viewport, Direction side)
{
    return farthest(farthest(viewport->centre, side), direction_opposite(along(side)));
}

/* Beyond the map, the copy is a temporary ocean node. */
static Node *copy_in(const Land *land, Node **cursor, int x, int y)
{
    const Node *original = land_seek(land, cursor, x, y);
    Node *copy = g_new(Node, 1);

    *copy = (Node){.threat_type = OCEAN, .x_location = (gint16)x, .y_location = (gint16)y};
    if (original)
        node_copy_contents(copy, original);
    copy->seen = true;
    return copy;
}

static void add_edge(Viewport *viewport, Direction side)
{
    Node *cursor = viewport->original;
    Node *previous = NULL;

    for (Node *inner = edge_start(viewport, side); inner; inner = node_next(inner, along(side))) {
        Node *copy = copy_in(viewport->land, &cursor, inner->x_location + direction_dx(side),
                             inner->y_location + direction_dy(side));

        node_link(inner, side, copy);
        if (previous)
            node_link(previous, along(side), copy);
        previous = copy;
    }
}

/* The only place where the map learns of a change. */
static void remove_edge(Viewport *viewport, Direction side)
{
    Node *cursor = viewport->original;
    Node *next = NULL;

    for (Node *copy = edge_start(viewport, side); copy; copy = next) {
        Node *original = land_seek(viewport->land, &cursor, copy->x_location, copy->y_location);

        if (original)
            node_copy_contents(original, copy);
        node_link(node_next(copy, direction_opposite(side)), side, NULL);
        next = node_next(copy, along(side));
        g_free(copy);
    }
}

/* The whole viewport */

/* It grows from the player's square, ring by ring. */
void viewport_init(Viewport *viewport, const Land *land, int width, int x, int y)
{
    *viewport = (Viewport){.land = land, .original = land->top_left, .width = width};
    viewport->centre = copy_in(land, &viewport->original, x, y);
    for (int ring = 0; ring < width / 2; ring++)
        for (Direction side = UP; side < DIRECTIONS; side++)
            add_edge(viewport, side);
}

void viewport_clear(Viewport *viewport)
{
    Node *row = viewport_top_left(viewport);

    while (row) {
        Node *node = row;

        row = row->down;
        while (node) {
            Node *next = node->right;

            g_free(node);
            node = next;
        }
    }
    viewport->centre = NULL;
}

Node *viewport_top_left(const Viewport *viewport)
{
    return edge_start(viewport, UP);
}

Node *viewport_neighbour(const Viewport *viewport, Direction direction)
{
    return node_next(viewport->width > 1 ? viewport->centre : viewport->original, direction);
}

/* Growing before shrinking keeps a viewport of one node from ever being empty. */
void viewport_scroll(Viewport *viewport, Direction direction)
{
    add_edge(viewport, direction);
    viewport->centre = node_next(viewport->centre, direction);
    viewport->original = node_next(viewport->original, direction);
    remove_edge(viewport, direction_opposite(direction));
}

static void overlay(const Node **nodes, int side, const Node *top_left)
{
    for (const Node *row = top_left; row; row = row->down)
        for (const Node *node = row; node; node = node->right)
            if (node->x_location >= 0 && node->y_location >= 0 && node->x_location < side &&
                node->y_location < side)
                nodes[node_cell(node, side)] = node;
}

const Node **viewport_overlay(const Viewport *viewport)
{
    const int side = viewport->land->side;
    const Node **nodes = g_new(const Node *, (gsize)side *side);

    overlay(nodes, side, viewport->land->top_left);
    overlay(nodes, side, viewport_top_left(viewport));
    return nodes;
}
