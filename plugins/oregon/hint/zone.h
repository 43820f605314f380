/* The player's zone: the discovered land that is free to walk to. Where the player stands in it
 * does not matter, so the choice is which square at its edge to make for: one to look into, a beast
 * to hunt, or a toll, that is a river or a sickness. A player who stands on a toll has a zone of
 * that square alone. */
#pragma once

#include "costs.h"

typedef struct {
    Shown shown; /* its food includes the zone's hares */
    Belief *belief;
    Cost *costs;

    gboolean on_toll;
    int rank;        /* the lowest in the zone */
    int hare;        /* the nearest in the zone, or 0 */
    GArray *edge;    /* the cells next to the zone */
    int *first_step; /* for each cell in or next to the zone: the cell by which to set out for it */
} Zone;

/* Takes over `shown`. */
Zone zone_around(Shown shown);
void zone_clear(Zone *zone);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Zone, zone_clear)

/* Whether a cell next to the player is part of the zone. */
gboolean zone_takes_in(const Zone *zone, int cell);
