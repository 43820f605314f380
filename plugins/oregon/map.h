/* The map: a two-dimensional linked list of nodes, ocean border included. */
#pragma once

#include "layout.h"

#include <stdbool.h>

/* One square. All but the links fit in one word. */
typedef struct Node Node;
struct Node {
    Threat threat;
    ThreatType threat_type;
    gint16 x_location;
    gint16 y_location;
    bool discovered;
    bool seen : 1;   /* it has been in the viewport */
    bool walked : 1; /* the player has stood here */
    Node *up;
    Node *down;
    Node *left;
    Node *right;
};

typedef struct {
    Node *top_left;
    int side;
} Land;

void land_init(Land *land, const Layout *layout);
void land_clear(Land *land);

/* Follows links from `*cursor`, a node of the map, to (x, y) and leaves the cursor there.
 * Returns NULL, with the cursor unmoved, for a place beyond the map. */
Node *land_seek(const Land *land, Node **cursor, int x, int y);

/* Its index in a grid of that side. */
static inline int node_cell(const Node *node, int side)
{
    return node->y_location * side + node->x_location;
}

/* The neighbour, or NULL at the edge. */
static inline Node *node_next(const Node *node, Direction direction)
{
    if (direction == UP || direction == DOWN)
        return direction == UP ? node->up : node->down;
    return direction == LEFT ? node->left : node->right;
}

/* Makes `next` (may be NULL) the neighbour of `node`, and the other way round. */
void node_link(Node *node, Direction direction, Node *next);

/* Copies what a square holds, but not its place or links. */
void node_copy_contents(Node *to, const Node *from);

const Square *node_square(const Node *node);

/* The letter of a node that is in view: U until it is discovered, unless it is a landmark. */
static inline char node_shown_letter(const Node *node)
{
    if (!node->discovered && node->threat_type <= NOTHING)
        return 'U';
    return node_square(node)->letter;
}
