/* The descriptor: everything that the host and `gamectl play` know of this game. */
#include "ninja.h"

#include <string.h>

/* Words and pictures */

static const char instructions[] =
    "Send four ninjas into a temple of 3x3 rooms, and bring back its four relics.\n"
    "They are the founder's KATANA, an ornate SCROLL, a JADE statue and an\n"
    "ancient MASK. This is the final test of the Ninja Academy.\n"
    "\n"
    "Each hour you send ninjas 1 to 4 in turn. Name a room by row and column,\n"
    "each 1 to 3: `1 3` is the top right room.\n"
    "\n"
    "  Search    A room marked 3s needs a ninja whose search is 3 or more.\n"
    "  Stealth   With stealth 1 a ninja is caught one time in 2, with stealth 5\n"
    "            one time in 6. Being caught wastes that ninja's hour.\n"
    "  Traps     A trap costs the ninja 1 stealth for good, on every visit.\n"
    "\n"
    "Save the easy rooms for your weak searchers. You score a point a relic.\n";

static const char map_format[] =
    "26 whole numbers, on as many lines as you like: nine pairs `searchval item`\n"
    "for the rooms, left to right and top to bottom, then four pairs\n"
    "`search stealth` for the ninjas. Items: 0 trap, 1 KATANA, 2 SCROLL, 3 JADE,\n"
    "4 MASK, 5 nothing. Each relic appears once. Other numbers run from 0 to 999.\n";

static const char builtin_map[] = "4 4 1 1 3 3\n"
                                  "1 2 2 0 3 5\n"
                                  "1 5 5 0 1 5\n"
                                  "3 1\n"
                                  "2 5\n"
                                  "5 1\n"
                                  "1 3\n";

static const char splash[] = "   A R T I F A C T   R E T R I E V A L\n"
                             "              .       |            (\n"
                             "        *          \\__^__/           .\n"
                             "                    |_#_|        *\n"
                             "    .           \\___/___\\___/\n"
                             "                  |_#_#_#_|\n"
                             "            \\____/_________\\____/\n"
                             "               |  #  | |  #  |\n"
                             "  _____________|_____|_|_____|________\n"
                             "\n"
                             "  Nine rooms, four relics, four ninjas, and dawn on its way.\n"
                             "  Send each ninja to a room. `help` tells the rest.\n";

static const char win_screen[] = "        /\n"
                                 "  O====[|>>>>>>>>>>>>>>>>>>>>>>>>>>>-\n"
                                 "        \\\n"
                                 "\n"
                                 "           Y O U   P A S S\n"
                                 "\n"
                                 "  The master looks at the relics, then\n"
                                 "  at you, and very nearly smiles.\n";

static const char lose_screen[] = "          \\   |   /\n"
                                  "       --   .---.   --\n"
                                  "  _________/_____\\_________\n"
                                  "\n"
                                  "     D A W N   B R E A K S\n"
                                  "\n"
                                  "  The master says nothing, and hands\n"
                                  "  you a broom.\n"
                                  "  There is another test tomorrow night.\n";

#define NIGHT " on #00005f"
#define DAWN " on #5f005f"

static const GamedPatch splash_patches[] = {
    {.line = 0, .column = 0, .lines = 9, .columns = 40, .style = "bold #ffd700" NIGHT},
    {.line = 2, .column = 12, .lines = 7, .columns = 21, .style = "bold #ff875f" NIGHT},
    {0},
};

static const GamedPatch win_patches[] = {
    {.line = 0, .column = 0, .lines = 5, .columns = 39, .style = "bold #d7ffff" NIGHT},
    {.line = 0, .column = 0, .lines = 3, .columns = 9, .style = "bold #ff875f" NIGHT},
    {.line = 4, .column = 0, .lines = 1, .columns = 39, .style = "bold #ffd700" NIGHT},
    {0},
};

static const GamedPatch lose_patches[] = {
    {.line = 0, .column = 0, .lines = 5, .columns = 30, .style = "bold #ffaf00" DAWN},
    {.line = 4, .column = 0, .lines = 1, .columns = 30, .style = "bold #ffffff" DAWN},
    {0},
};

/* Options and the legend */

/* Best play wins the built-in map 61.5% of the time in two hours, and 98.3% in six. */
static const GamedOption options[] = {
    {.name = "hours",
     .help = "hours to find the relics in",
     .lowest = 1,
     .highest = MOST_HOURS,
     .default_value = 2},
    {0},
};

static const GamedSymbol legend[] = {
    {.symbol = "3s", .pattern = "*s", .meaning = "needs search 3", .style = "cyan"},
    {.symbol = "RELIC", .meaning = "relic taken", .style = "bold green"},
    {.symbol = "TRAP", .meaning = "costs 1 stealth", .style = "bold red"},
    {.symbol = "NOTHING", .meaning = "an empty room", .style = "dim"},
    {0},
};

/* The callbacks that only join other parts */

static gpointer mission_create(const GamedHost *host, G_GNUC_UNUSED guint rules,
                               G_GNUC_UNUSED const char *map, GError **error)
{
    struct mission mission = {.hours_left = (int)host->option(host, "hours", 0), .last_room = -1};

    if (!read_map(host, mission.temple, mission.team, error))
        return NULL;
    memcpy(mission.recruits, mission.team, sizeof mission.team);
    return g_memdup2(&mission, sizeof mission);
}

static gsize mission_footprint(G_GNUC_UNUSED gconstpointer state)
{
    return sizeof(struct mission);
}

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "ninja",
        .title = "Artifact Retrieval",
        .rules = 1,
        .instructions = instructions,
        .options = options,
        .builtin_map = builtin_map,
        .map_format = map_format,
        .legend = legend,
        .splash = splash,
        .map_prompt = "Name of the map file (Enter for the built-in temple):",
        .win_screen = win_screen,
        .lose_screen = lose_screen,
        .create = mission_create,
        .destroy = g_free,
        .apply = mission_apply,
        .list_moves = mission_list_moves,
        .outcome = mission_outcome,
        .describe = mission_describe,
        .draw = mission_draw,
        .generate = mission_generate,
        .solve = mission_solve,
        .footprint = mission_footprint,
        .hint = mission_hint,
        .reveal = mission_reveal,
        .has_coordinates = TRUE,
        .move_chance = mission_move_chance,
        .exit_line = "You retrieved {score} relics for the Ninja Academy!",
        .scene = mission_scene,
        .splash_patches = splash_patches,
        .win_patches = win_patches,
        .lose_patches = lose_patches,
        .move_score = mission_move_score,
        .score_unit = "relics",
    };

    return &game;
}
