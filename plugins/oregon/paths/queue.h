/* The priority queue of Dijkstra's algorithm. Costs are small whole numbers, so it is a ring of
 * lists, one for each cost. Cells of equal cost come out in the order that they went in. */
#pragma once

#include <glib.h>

enum {
    QUEUE_REACH = 1024, /* a cell's cost exceeds the last one taken by less than this */
};

typedef struct Queue Queue;

/* For at most `capacity` additions in all. */
Queue *queue_new(int capacity);

void queue_add(Queue *queue, int cell, int cost);

/* Takes a cheapest cell. Returns FALSE if there is none. */
gboolean queue_take(Queue *queue, int *cell, int *cost);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Queue, g_free)
