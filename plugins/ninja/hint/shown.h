/* What the player has been shown of a mission. The fair player is given this and nothing else. */
#pragma once

#include "../ninja.h"

enum label {
    LABEL_CLOSED, /* not yet searched */
    LABEL_RELIC,
    LABEL_TRAP,
    LABEL_NOTHING,
};

struct shown_room {
    int searchval;
    enum label label;
};

struct shown {
    struct shown_room rooms[ROOMS];
    struct ninja team[TEAM_SIZE];
    struct ninja recruits[TEAM_SIZE];
    gboolean is_taken[RELICS]; /* from KATANA on */
    int hours_left;
    int next;
};

struct shown show_mission(const struct mission *mission);
