/* Works out the odds of a closed room by counting the temples that fit what has been shown. */
#include "belief.h"

#include <string.h>

/* What the temple is taken to be, from the boldest guess to the one that is always true. */
enum assumption {
    GENERATED, /* each relic is within the reach of its own ninja */
    WINNABLE,  /* each is within the reach of some ninja */
    ANYTHING,
};

int tier_of(const struct shown *shown, int searchval)
{
    int tier = 0;

    for (int i = 0; i < TEAM_SIZE; i++)
        tier += shown->team[i].search < searchval;
    return tier;
}

int belief_relics_taken(const struct belief *belief)
{
    int taken = RELICS;

    for (int tier = 0; tier < TIERS; tier++)
        taken -= belief->hidden[tier];
    return taken;
}

guint belief_hash(gconstpointer belief)
{
    const guint8 *bytes = belief;
    guint hash = 0;

    for (gsize i = 0; i < sizeof(struct belief); i++)
        hash = hash * 31 + bytes[i];
    return hash;
}

gboolean belief_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(struct belief)) == 0;
}

/* Counting */

/* The ways to put the hidden relics in the closed rooms. They are all equally likely. */
static int count_placings(const struct belief *belief)
{
    int placings = 1;
    int free_rooms = 0;

    for (int tier = 0; tier < TIERS; tier++) {
        free_rooms += belief->closed[tier];
        for (int i = 0; i < belief->hidden[tier]; i++) {
            if (free_rooms == 0)
                return 0;
            placings *= free_rooms--;
        }
    }
    return placings;
}

/* In proportion to the chance that certain rooms without a relic are so many traps and empties. */
static double weigh_traps(const struct belief *belief, int traps, int empties)
{
    static const double arrangements[OTHER_ROOMS + 1] = {1, 5, 10, 10, 5, 1};

    if (traps + empties < OTHER_ROOMS)
        return weigh_traps(belief, traps + 1, empties) + weigh_traps(belief, traps, empties + 1);
    if (traps < belief->fewest_traps || traps > belief->most_traps)
        return 0;
    return 1 / arrangements[traps];
}

struct odds belief_odds(struct belief belief, int tier)
{
    const double placings = count_placings(&belief);
    struct odds odds = {0};

    belief.closed[tier]--;
    for (int kind = tier; kind < TIERS; kind++) {
        struct belief rest = belief;

        if (rest.hidden[kind]-- > 0)
            odds.relic[kind] = belief.hidden[kind] * count_placings(&rest) / placings;
    }

    const double no_relic = count_placings(&belief) / placings;
    if (no_relic > 0) {
        const double trap = weigh_traps(&belief, belief.traps + 1, belief.empties);
        const double nothing = weigh_traps(&belief, belief.traps, belief.empties + 1);

        odds.trap = no_relic * trap / (trap + nothing);
        odds.nothing = no_relic * nothing / (trap + nothing);
    }
    return odds;
}

/* Choosing what to assume */

static gboolean looks_generated(const struct shown *shown)
{
    for (int i = 0; i < TEAM_SIZE; i++)
        if (!could_be_recruited(shown->recruits[i]))
            return FALSE;
    for (int i = 0; i < ROOMS; i++)
        if (shown->rooms[i].searchval < 1 || shown->rooms[i].searchval > BEST_SKILL)
            return FALSE;
    return TRUE;
}

static int hardest_tier(const struct shown *shown, enum assumption assumption, int relic)
{
    if (assumption == GENERATED)
        return tier_of(shown, shown->team[relic].search);
    return assumption == WINNABLE ? TEAM_SIZE - 1 : TEAM_SIZE;
}

static struct belief assume(const struct shown *shown, enum assumption assumption)
{
    struct belief belief = {
        .fewest_traps = assumption == GENERATED ? FEWEST_TRAPS : 0,
        .most_traps = assumption == GENERATED ? MOST_TRAPS : OTHER_ROOMS,
    };

    for (int i = 0; i < ROOMS; i++) {
        const struct shown_room room = shown->rooms[i];

        belief.closed[tier_of(shown, room.searchval)] += room.label == LABEL_CLOSED;
        belief.traps += room.label == LABEL_TRAP;
        belief.empties += room.label == LABEL_NOTHING;
    }
    for (int relic = 0; relic < RELICS; relic++)
        belief.hidden[hardest_tier(shown, assumption, relic)] += !shown->is_taken[relic];
    return belief;
}

static gboolean is_possible(const struct belief *belief)
{
    return count_placings(belief) > 0 && weigh_traps(belief, belief->traps, belief->empties) > 0;
}

struct belief belief_from(const struct shown *shown)
{
    enum assumption assumption = looks_generated(shown) ? GENERATED : WINNABLE;
    struct belief belief = assume(shown, assumption);

    while (!is_possible(&belief))
        belief = assume(shown, ++assumption);
    return belief;
}
