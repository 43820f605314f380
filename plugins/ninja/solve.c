/* Best play, by working back from the last move.
 *
 * A relic's room never does harm, and taking a relic never makes things worse, so best play
 * visits no other room. Stealth then stays as it is, and a position is just the move's number and
 * the set of relics taken. */
#include "ninja.h"

enum {
    RELIC_SETS = 1 << RELICS,
    ALL_TAKEN = RELIC_SETS - 1,
};

struct relic_room {
    int searchval;
    const char *move;
};

struct prospect {
    double win;
    double relics;
    int target; /* the relic to go for, from 0 */
};

/* Equal chances reached by different sums differ by rounding, which must not decide a tie. */
static gboolean is_better(struct prospect a, struct prospect b)
{
    const double tolerance = 1e-13 * MAX(a.win, b.win);

    return ABS(a.win - b.win) > tolerance ? a.win > b.win : a.relics > b.relics;
}

static struct prospect best_move(struct ninja ninja, const struct relic_room rooms[RELICS],
                                 int taken, const struct prospect after[RELIC_SETS])
{
    const double caught = 1.0 / (ninja.stealth + 1);
    struct prospect best = after[taken];
    gboolean can_take = FALSE;

    for (int relic = 0; relic < RELICS; relic++) {
        const int with_relic = taken | 1 << relic;

        if (with_relic == taken || ninja.search < rooms[relic].searchval)
            continue;
        const struct prospect prospect = {
            .win = caught * after[taken].win + (1 - caught) * after[with_relic].win,
            .relics = caught * after[taken].relics + (1 - caught) * after[with_relic].relics,
            .target = relic,
        };
        if (!can_take || is_better(prospect, best))
            best = prospect;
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
    struct prospect prospects[RELIC_SETS];
    const int taken = locate_relics(mission, rooms);

    for (int set = 0; set < RELIC_SETS; set++)
        prospects[set] =
            (struct prospect){.win = set == ALL_TAKEN, .relics = __builtin_popcount(set)};

    /* In place: a set depends only on itself and on larger sets, which come later. */
    for (int move = mission->hours_left * TEAM_SIZE - 1; move >= mission->next; move--)
        for (int set = 0; set < RELIC_SETS; set++)
            prospects[set] = best_move(mission->team[move % TEAM_SIZE], rooms, set, prospects);

    host->offer(host, rooms[prospects[taken].target].move);
    solution->win_probability = prospects[taken].win;
    solution->expected_score = prospects[taken].relics;
    solution->proven = TRUE;
}
