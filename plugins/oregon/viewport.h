/* The viewport: a second linked list, of copies of the map's nodes around the player. Play reads
 * and changes the copies; the map learns of a change only when its copy scrolls out. */
#pragma once

#include "map.h"

typedef struct {
    const Land *land;
    Node *centre;   /* the copy that the player stands on */
    Node *original; /* the map's node of that square */
    int width;      /* odd */
} Viewport;

void viewport_init(Viewport *viewport, const Land *land, int width, int x, int y);
void viewport_clear(Viewport *viewport);

Node *viewport_top_left(const Viewport *viewport);

/* The square beside the player: a copy, or the map's own node if the viewport is 1 wide. */
Node *viewport_neighbour(const Viewport *viewport, Direction direction);

/* Moves the player one square, touching O(width) nodes. */
void viewport_scroll(Viewport *viewport, Direction direction);

/* For each cell of the map, the node that has its present contents: the copy, if there is one.
 * Nothing is written back. Free the array with g_free(). */
const Node **viewport_overlay(const Viewport *viewport);
