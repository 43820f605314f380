/* A bucket queue, whose lists are threaded through one array. */
#include "queue.h"

typedef struct {
    int cell;
    int next;
} Entry;

/* Entries count from 1, so that 0 ends a list. */
struct Queue {
    int cost; /* of the last cell taken */
    int added;
    int taken;
    int first[QUEUE_REACH];
    int last[QUEUE_REACH];
    Entry entries[];
};

Queue *queue_new(int capacity)
{
    return g_malloc0(sizeof(Queue) + (capacity + 1) * sizeof(Entry));
}

void queue_add(Queue *queue, int cell, int cost)
{
    const int list = cost % QUEUE_REACH;
    const int entry = ++queue->added;

    queue->entries[entry] = (Entry){.cell = cell};
    if (queue->first[list] == 0)
        queue->first[list] = entry;
    else
        queue->entries[queue->last[list]].next = entry;
    queue->last[list] = entry;
}

gboolean queue_take(Queue *queue, int *cell, int *cost)
{
    if (queue->taken == queue->added)
        return FALSE;
    while (queue->first[queue->cost % QUEUE_REACH] == 0)
        queue->cost++;

    int *first = &queue->first[queue->cost % QUEUE_REACH];
    *cell = queue->entries[*first].cell;
    *cost = queue->cost;
    *first = queue->entries[*first].next;
    queue->taken++;
    return TRUE;
}
