/* What the player sees of a mission on a full screen. */
#include "ninja.h"

#include <string.h>

#define GOLD "#ffd700"

/* The temple */

/* How an item looks once it is known. */
static GamedCell item_cell(int item)
{
    if (is_relic(item))
        return (GamedCell){.brief = "REL", .style = "bold reverse on " GOLD};
    if (item == TRAP)
        return (GamedCell){.brief = "TRP", .style = "bold on #af0000"};
    return (GamedCell){.brief = "---", .style = "dim #a8a8a8 on #444444"};
}

/* A mission opens on a room that can be searched, so that the first Enter wastes no turn. */
static int focused_room(const struct mission *mission)
{
    if (mission->last_room >= 0)
        return mission->last_room;
    if (!is_too_hard(mission, mission->temple[SIDE / 2][SIDE / 2]))
        return ROOMS / 2;

    int index = 0;
    while (index < ROOMS - 1 && is_too_hard(mission, mission->temple[index / SIDE][index % SIDE]))
        index++;
    return index;
}

/* A room that is too hard for the ninja whose turn it is, is dimmed. */
static void add_room(const GamedHost *host, const struct mission *mission, int index, int focus)
{
    const struct map room = mission->temple[index / SIDE][index % SIDE];
    const gboolean is_playing = mission_outcome(mission).status == GAMED_PLAYING;
    g_autofree char *relic = g_ascii_strdown(item_name(room.item), -1);
    g_autofree char *brief = g_strdup_printf("%2ds", room.searchval);
    GamedCell cell = {.brief = brief, .style = "bold on #004387"};
    char buffer[LABEL_SIZE];

    if (room.found) {
        cell = item_cell(room.item);
        cell.note = is_relic(room.item) ? relic : NULL;
    } else if (is_playing && is_too_hard(mission, room)) {
        cell.style = "dim #8a8a8a on #262626";
        cell.note = "too hard";
    }
    cell.symbol = room_label(room, buffer);
    cell.move = is_playing ? room_move(index / SIDE, index % SIDE) : NULL;
    cell.is_focus = index == focus;
    host->add_cell(host, &cell);
}

/* Once the mission is over, every room shows what it held. */
static void add_opened_room(const GamedHost *host, struct map room)
{
    g_autofree char *note = g_strdup_printf("%ds%s", room.searchval, room.found ? " found" : "");
    g_autofree char *symbol = g_strconcat(room.found ? "*" : "", item_name(room.item), NULL);
    GamedCell cell = item_cell(room.item);

    if (!room.found && room.item != NOTHING)
        cell.style = is_relic(room.item) ? GOLD " on #262626" : "#ff5f5f on #262626";
    cell.symbol = symbol;
    cell.brief = NULL;
    cell.note = note;
    host->add_cell(host, &cell);
}

static void add_temple(const GamedHost *host, const struct mission *mission, gboolean is_whole)
{
    const gboolean is_playing = mission_outcome(mission).status == GAMED_PLAYING;
    const int focus = focused_room(mission);

    host->add_board(host, &(GamedBoard){.rows = SIDE,
                                        .columns = SIDE,
                                        .symbol_width = strlen("NOTHING"),
                                        .note_width = is_playing ? strlen("too hard") : 0,
                                        .has_row_numbers = TRUE,
                                        .has_column_numbers = TRUE,
                                        .has_gaps = TRUE,
                                        .move_name = "send"});
    for (int i = 0; i < ROOMS; i++) {
        if (is_whole)
            add_opened_room(host, mission->temple[i / SIDE][i % SIDE]);
        else
            add_room(host, mission, i, focus);
    }
}

/* The team, and what it has done */

static void add_team(const GamedHost *host, const struct mission *mission)
{
    host->add_line(host, GAMED_LINE_ROW, NULL, "Ninja\tSearch\tStealth\tCaught");
    for (int i = 0; i < TEAM_SIZE; i++) {
        const struct ninja ninja = mission->team[i];

        host->add_line(host, i == mission->next ? GAMED_LINE_MARKED_ROW : GAMED_LINE_ROW, NULL,
                       "%d\t%d\t%d\t%.0f%%", i + 1, ninja.search, ninja.stealth,
                       100.0 / (ninja.stealth + 1));
    }
}

static void add_relics(const GamedHost *host, const struct mission *mission)
{
    g_autofree char *count = g_strdup_printf("%d of %d", mission->n_relics, RELICS);

    host->add_gauge(host, &(GamedGauge){.label = "Relics",
                                        .value = mission->n_relics,
                                        .most = RELICS,
                                        .text = count,
                                        .color = GOLD});
}

void mission_scene(const GamedHost *host, gconstpointer state, gboolean is_whole)
{
    const struct mission *mission = state;
    const int last_ninja = (mission->next + TEAM_SIZE - 1) % TEAM_SIZE;

    add_temple(host, mission, is_whole);
    if (is_whole) {
        host->add_line(host, GAMED_LINE_PANEL, NULL, "* marks the rooms that were searched.");
    } else if (mission_outcome(mission).status == GAMED_PLAYING) {
        host->add_line(host, GAMED_LINE_HEADING, NULL, "You have %d hour%s left.",
                       mission->hours_left, mission->hours_left == 1 ? "" : "s");
        add_team(host, mission);
    } else if (mission->n_relics == RELICS) {
        host->add_line(host, GAMED_LINE_QUESTION, "bold green", "You pass, with all four relics.");
    } else {
        host->add_line(host, GAMED_LINE_QUESTION, "bold red", "You fail, with %d of the 4 relics.",
                       mission->n_relics);
    }
    add_relics(host, mission);
    if (mission->last_room >= 0)
        host->add_line(host, GAMED_LINE_CAPTION, NULL, "Ninja %d, room %s:", last_ninja + 1,
                       room_move(mission->last_room / SIDE, mission->last_room % SIDE));
}
