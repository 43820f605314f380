/* What happens when a ninja is sent to a room. */
#include "ninja.h"

/* Names */

gboolean is_relic(int item)
{
    return item >= KATANA && item <= MASK;
}

gboolean is_too_hard(const struct mission *mission, struct map room)
{
    return mission->team[mission->next].search < room.searchval;
}

const char *relic_name(enum item relic)
{
    static const char names[][sizeof "KATANA"] = {
        [KATANA] = "KATANA", [SCROLL] = "SCROLL", [JADE] = "JADE", [MASK] = "MASK"};

    return names[relic];
}

const char *room_move(int row, int column)
{
    static const char moves[SIDE][SIDE][sizeof "1 1"] = {
        {"1 1", "1 2", "1 3"}, {"2 1", "2 2", "2 3"}, {"3 1", "3 2", "3 3"}};

    return moves[row][column];
}

/* Reading a move */

static gboolean is_coordinate(char c)
{
    return c >= '1' && c < '1' + SIDE;
}

/* Reads `ROW COL` or `ROW,COL`, as indices from 0. */
static gboolean read_room(const char *move, int *row, int *column)
{
    if (!is_coordinate(move[0]))
        return FALSE;

    const char *second = move + 1;
    second += *second == ' ';
    second += *second == ',';
    second += *second == ' ';
    if (second == move + 1 || !is_coordinate(second[0]) || second[1] != '\0')
        return FALSE;
    *row = move[0] - '1';
    *column = second[0] - '1';
    return TRUE;
}

/* Playing it */

static void take_relic(const GamedHost *host, struct mission *mission, enum item relic)
{
    mission->relics[mission->n_relics++] = relic;
    host->say(host, "You have found a %s%s.", relic_name(relic), relic == JADE ? " statue" : "");
}

/* The first test that the ninja fails decides the visit. */
static void visit_room(const GamedHost *host, struct mission *mission, struct map *room)
{
    struct ninja *ninja = &mission->team[mission->next];

    /* Stealth 0 is always caught here, so a trap never takes it below 0. */
    if (host->roll(host, ninja->stealth) == 0) {
        host->say(host, "Your ninja has been caught!");
        return;
    }
    if (is_too_hard(mission, *room)) {
        host->say(host, "Your ninja was not able to search this room.");
        return;
    }
    if (room->item == TRAP) {
        host->say(host, "Your ninja fell into a trap!");
        ninja->stealth--;
    } else if (is_relic(room->item) && !room->found) {
        take_relic(host, mission, room->item);
    } else {
        host->say(host, "There is nothing in this room!");
    }
    room->found = TRUE;
}

/* An hour is over when the whole team has gone. */
static void pass_turn(struct mission *mission)
{
    mission->next = (mission->next + 1) % TEAM_SIZE;
    if (mission->next == 0)
        mission->hours_left--;
}

static void announce_end(const GamedHost *host, const struct mission *mission)
{
    const GamedStatus status = mission_outcome(mission).status;

    if (status == GAMED_WON)
        host->say(host, "You have retrieved all of the relics!");
    else if (status == GAMED_LOST)
        host->say(host,
                  "You are forced to leave the temple. "
                  "You retrieved %d relics for the Ninja Academy!",
                  mission->n_relics);
}

char *mission_apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    struct mission *mission = state;
    int row = 0;
    int column = 0;

    if (!read_room(move, &row, &column)) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE,
                    "'%s' is not a room: give a row and a column, each 1 to 3", move);
        return NULL;
    }
    visit_room(host, mission, &mission->temple[row][column]);
    mission->last_room = row * SIDE + column;
    pass_turn(mission);
    announce_end(host, mission);
    return g_strdup(room_move(row, column));
}

/* Where the mission stands */

/* Any room may be tried, even one that is too hard or already searched. */
void mission_list_moves(const GamedHost *host, G_GNUC_UNUSED gconstpointer state)
{
    for (int room = 0; room < ROOMS; room++)
        host->offer(host, room_move(room / SIDE, room % SIDE));
}

GamedOutcome mission_outcome(gconstpointer state)
{
    const struct mission *mission = state;
    GamedOutcome outcome = {.status = GAMED_PLAYING, .score = mission->n_relics};

    if (mission->n_relics == RELICS)
        outcome.status = GAMED_WON;
    else if (mission->hours_left == 0)
        outcome.status = GAMED_LOST;
    return outcome;
}
