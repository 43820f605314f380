/* What the player sees of a mission, as fields and as text. */
#include "ninja.h"

const char *item_name(int item)
{
    if (is_relic(item))
        return relic_name(item);
    return item == TRAP ? "TRAP" : "NOTHING";
}

/* A room shows only its search value until it has been found. */
const char *room_label(struct map room, char buffer[LABEL_SIZE])
{
    if (room.found)
        return is_relic(room.item) ? "RELIC" : item_name(room.item);
    g_snprintf(buffer, LABEL_SIZE, "%ds", room.searchval);
    return buffer;
}

/* Fields, for scripts */

static void describe_team(const GamedHost *host, const struct mission *mission)
{
    host->begin_list(host, "team");
    for (int i = 0; i < TEAM_SIZE; i++) {
        host->begin_object(host, NULL);
        host->put_number(host, "search", mission->team[i].search);
        host->put_number(host, "stealth", mission->team[i].stealth);
        host->end(host);
    }
    host->end(host);
}

static void describe_temple(const GamedHost *host, const struct mission *mission)
{
    char buffer[LABEL_SIZE];

    host->begin_list(host, "map");
    for (int row = 0; row < SIDE; row++) {
        host->begin_list(host, NULL);
        for (int column = 0; column < SIDE; column++)
            host->put_string(host, NULL, room_label(mission->temple[row][column], buffer));
        host->end(host);
    }
    host->end(host);
}

void mission_describe(const GamedHost *host, gconstpointer state)
{
    const struct mission *mission = state;

    host->put_number(host, "hours_left", mission->hours_left);
    host->put_number(host, "ninja", mission->next + 1);
    describe_team(host, mission);
    describe_temple(host, mission);
    host->begin_list(host, "relics");
    for (int i = 0; i < mission->n_relics; i++)
        host->put_string(host, NULL, relic_name(mission->relics[i]));
    host->end(host);
}

/* Text, for people */

static void draw_team(const struct mission *mission, GString *text)
{
    g_string_append_printf(text, "You have %d hours left to collect the relics.\n",
                           mission->hours_left);
    g_string_append(text, "Ninja\tSearch\tStealth\n");
    for (int i = 0; i < TEAM_SIZE; i++)
        g_string_append_printf(text, "%d\t%d\t%d\n", i + 1, mission->team[i].search,
                               mission->team[i].stealth);
    g_string_append_c(text, '\n');
}

static void draw_temple(const struct mission *mission, GString *text)
{
    char buffer[LABEL_SIZE];

    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            g_string_append(text, room_label(mission->temple[row][column], buffer));
            g_string_append_c(text, column < SIDE - 1 ? '\t' : '\n');
        }
    }
}

/* The team's table opens each hour. */
void mission_draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, GamedDetail detail,
                  GString *text)
{
    const struct mission *mission = state;

    if (mission_outcome(mission).status != GAMED_PLAYING)
        return;
    if (mission->next == 0 || detail == GAMED_DRAW_FULL)
        draw_team(mission, text);
    draw_temple(mission, text);
    g_string_append_printf(text, "\nWhere would you like to send ninja %d?\n", mission->next + 1);
}

/* The whole temple, once the mission is over */

void mission_reveal(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, GString *text)
{
    const struct mission *mission = state;

    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const struct map room = mission->temple[row][column];
            const gboolean is_last = column == SIDE - 1;

            g_string_append_printf(text, "%3ds %c%-*s%c", room.searchval, room.found ? '*' : ' ',
                                   is_last ? 0 : (int)sizeof "NOTHING", item_name(room.item),
                                   is_last ? '\n' : ' ');
        }
    }
    g_string_append(text, "\n* marks the rooms that were searched.\n");
}
