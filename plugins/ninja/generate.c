/* Makes a temple that can be won even in one hour: each relic is within one ninja's reach.
 * Every roll is a statement of its own, because C leaves the order within an expression open. */
#include "ninja.h"

static int roll_between(const GamedHost *host, int lowest, int highest)
{
    return lowest + (int)host->roll(host, highest - lowest);
}

/* The team */

/* The better a ninja searches, the worse they tend to hide. `talent` is -1, 0 or 1. */
static int stealth_for(int search, int talent)
{
    return CLAMP(BEST_SKILL + 1 - search + talent, 1, BEST_SKILL);
}

static struct ninja recruit(const GamedHost *host)
{
    const int search = roll_between(host, 1, BEST_SKILL);
    const int talent = roll_between(host, -1, 1);

    return (struct ninja){.search = search, .stealth = stealth_for(search, talent)};
}

gboolean could_be_recruited(struct ninja ninja)
{
    return ninja.search >= 1 && ninja.search <= BEST_SKILL &&
           ninja.stealth >= stealth_for(ninja.search, -1) &&
           ninja.stealth <= stealth_for(ninja.search, 1);
}

/* The temple */

/* Relics first, then traps, then empty rooms. The odds in hint/belief.c follow from this. */
static void furnish(const GamedHost *host, const struct ninja team[TEAM_SIZE],
                    struct map rooms[ROOMS])
{
    const int traps = roll_between(host, FEWEST_TRAPS, MOST_TRAPS);

    for (int i = 0; i < ROOMS; i++) {
        rooms[i].searchval = roll_between(host, 1, i < RELICS ? team[i].search : BEST_SKILL);
        if (i < RELICS)
            rooms[i].item = KATANA + i;
        else
            rooms[i].item = i < RELICS + traps ? TRAP : NOTHING;
    }
}

static void shuffle(const GamedHost *host, struct map rooms[ROOMS])
{
    for (int i = ROOMS - 1; i > 0; i--) {
        const int other = roll_between(host, 0, i);
        const struct map room = rooms[i];

        rooms[i] = rooms[other];
        rooms[other] = room;
    }
}

/* The map's file */

char *mission_generate(const GamedHost *host, G_GNUC_UNUSED GError **error)
{
    struct ninja team[TEAM_SIZE];
    struct map rooms[ROOMS] = {{0}};
    GString *text = g_string_new(NULL);

    for (int i = 0; i < TEAM_SIZE; i++)
        team[i] = recruit(host);
    furnish(host, team, rooms);
    shuffle(host, rooms);

    for (int i = 0; i < ROOMS; i++)
        g_string_append_printf(text, "%d %d%c", rooms[i].searchval, rooms[i].item,
                               i % SIDE == SIDE - 1 ? '\n' : ' ');
    for (int i = 0; i < TEAM_SIZE; i++)
        g_string_append_printf(text, "%d %d\n", team[i].search, team[i].stealth);
    return g_string_free(text, FALSE);
}
