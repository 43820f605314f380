/* Leaves out of a mission all that the player has not been shown. */
#include "shown.h"

static struct shown_room show_room(struct map room)
{
    struct shown_room shown = {.searchval = room.searchval, .label = LABEL_CLOSED};

    if (room.found && is_relic(room.item))
        shown.label = LABEL_RELIC;
    else if (room.found)
        shown.label = room.item == TRAP ? LABEL_TRAP : LABEL_NOTHING;
    return shown;
}

struct shown show_mission(const struct mission *mission)
{
    struct shown shown = {.hours_left = mission->hours_left, .next = mission->next};

    for (int i = 0; i < ROOMS; i++)
        shown.rooms[i] = show_room(mission->temple[i / SIDE][i % SIDE]);
    for (int i = 0; i < TEAM_SIZE; i++) {
        shown.team[i] = mission->team[i];
        shown.recruits[i] = mission->recruits[i];
    }
    for (int i = 0; i < mission->n_relics; i++)
        shown.is_taken[mission->relics[i] - KATANA] = TRUE;
    return shown;
}
