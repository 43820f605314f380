/* A bucket queue, whose lists are threaded through one array. */
#include "queue.h"

#include <string.h>

typedef struct {
    int cell;
    int next;
} Entry;

/* Entries count from 1, so that 0 ends a list. */
struct Agenda {
    int cost; /* of the last cell taken */
    int added;
    int taken;
    int first[AGENDA_REACH];
    int last[AGENDA_REACH];
    Entry entries[];
};

Agenda *agenda_new(int capacity)
{
    Agenda *agenda = g_malloc(sizeof *agenda + (capacity + 1) * sizeof(Entry));

    return memset(agenda, 0, sizeof *agenda);
}

void agenda_add(Agenda *agenda, int cell, int cost)
{
    const int list = cost % AGENDA_REACH;
    const int entry = ++agenda->added;

    agenda->entries[entry] = (Entry){.cell = cell};
    if (agenda->first[list] == 0)
        agenda->first[list] = entry;
    else
        agenda->entries[agenda->last[list]].next = entry;
    agenda->last[list] = entry;
}

gboolean agenda_take(Agenda *agenda, int *cell, int *cost)
{
    if (agenda->taken == agenda->added)
        return FALSE;
    while (agenda->first[agenda->cost % AGENDA_REACH] == 0)
        agenda->cost++;

    int *first = &agenda->first[agenda->cost % AGENDA_REACH];
    *cell = agenda->entries[*first].cell;
    *cost = agenda->cost;
    *first = agenda->entries[*first].next;
    agenda->taken++;
    return TRUE;
}
