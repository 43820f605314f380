/* Best play, by working back from the last move.
 *
 * A relic's room never does harm, and taking a relic never makes things worse, so best play
 * visits no other room. Stealth then stays as it is, and a position is just the move's number and
 * the set of relics taken. */
#include "ninja.h"
#include "prospect.h"

enum {
    RELIC_SETS = 1 << RELICS,
    ALL_TAKEN = RELIC_SETS - 1,
};

struct relic_room {
    int searchval;
    const char *move;
};

struct choice {
    struct prospect prospect;
    int target; /* the relic to go for, from 0 */
};

/* `after` holds the best choices for the next move, by the set of relics taken. */
static struct choice best_move(struct ninja ninja, const struct relic_room rooms[RELICS], int taken,
                               const struct choice after[RELIC_SETS])
{
    struct choice best = after[taken];
    gboolean can_take = FALSE;

    for (int relic = 0; relic < RELICS; relic++) {
        const int with_relic = taken | 1 << relic;

        if (with_relic == taken || ninja.search < rooms[relic].searchval)
            continue;
        const struct prospect prospect =
            prospect_sneak(ninja.stealth, after[taken].prospect, after[with_relic].prospect);
        if (!can_take || prospect_is_better(prospect, best.prospect))
            best = (struct choice){.prospect = prospect, .target = relic};
        can_take = TRUE;
    }
    return best;
}

/* Fills in `rooms` and returns the set of relics taken. */
static int locate_relics(const struct mission *mission, struct relic_room rooms[RELICS])
{
    int taken = 0;

    for (int i = 0; i < ROOMS; i++) {
        const struct map room = mission->temple[i / SIDE][i % SIDE];

        if (!is_relic(room.item))
            continue;
        rooms[room.item - KATANA] =
            (struct relic_room){.searchval = room.searchval, .move = room_move(i / SIDE, i % SIDE)};
        if (room.found)
            taken |= 1 << (room.item - KATANA);
    }
    return taken;
}

void mission_solve(const GamedHost *host, gconstpointer state, GamedSolution *solution)
{
    const struct mission *mission = state;
    struct relic_room rooms[RELICS] = {{0}};
    struct choice choices[RELIC_SETS] = {0};
    const int taken = locate_relics(mission, rooms);

    for (int set = 0; set < RELIC_SETS; set++)
        choices[set].prospect =
            (struct prospect){.win = set == ALL_TAKEN, .relics = __builtin_popcount(set)};

    /* In place: a set depends only on itself and on larger sets, which come later. */
    for (int move = mission->hours_left * TEAM_SIZE - 1; move >= mission->next; move--)
        for (int set = 0; set < RELIC_SETS; set++)
            choices[set] = best_move(mission->team[move % TEAM_SIZE], rooms, set, choices);

    host->offer(host, rooms[choices[taken].target].move);
    solution->win_probability = choices[taken].prospect.win;
    solution->expected_score = choices[taken].prospect.relics;
    solution->proven = TRUE;
}
