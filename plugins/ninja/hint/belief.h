/* What the closed rooms may hold, and how likely each thing is.
 *
 * A room's tier is the number of ninjas who cannot search it. Closed rooms of one tier are alike
 * to the player, and so are relics that may lie in the same tiers, so a belief only counts them. */
#pragma once

#include "shown.h"

enum {
    TIERS = TEAM_SIZE + 1,
    OTHER_ROOMS = ROOMS - RELICS,
};

/* All bytes, so that beliefs can be hashed and compared whole. */
struct belief {
    guint8 closed[TIERS]; /* rooms of each tier */
    guint8 hidden[TIERS]; /* relics that may lie in that tier or an easier one */
    guint8 traps;         /* rooms found to be traps, */
    guint8 empties;       /* and to hold nothing */
    guint8 fewest_traps;  /* in the whole temple; each number is as likely as another */
    guint8 most_traps;
};

/* The chances of what one closed room holds. */
struct odds {
    double relic[TIERS]; /* as `hidden` counts them */
    double trap;
    double nothing;
};

int tier_of(const struct shown *shown, int searchval);

/* Some temple always fits it. */
struct belief belief_from(const struct shown *shown);

/* The belief must have a closed room of that tier. */
struct odds belief_odds(struct belief belief, int tier);

int belief_relics_taken(const struct belief *belief);

/* For a GHashTable. */
guint belief_hash(gconstpointer belief);
gboolean belief_equal(gconstpointer a, gconstpointer b);
