/* The descriptor: everything that the host and `gamectl play` know of this game. */
#include "oregon.h"

/* Words and pictures */

#define MINUS(cost) "-" G_STRINGIFY(cost)
#define GRIZZLY_TEXT "grizzly " MINUS(GRIZZLY_COST)
#define BOAR_TEXT "boar " MINUS(BOAR_COST)
#define ELK_TEXT "elk " G_STRINGIFY(ELK_COST)
#define HARE_TEXT "hare +" G_STRINGIFY(HARE_GAIN)
#define COLD_TEXT "cold " MINUS(COLD_COST)
#define FLU_TEXT "flu " MINUS(FLU_COST)
#define DYSENTERY_TEXT "dysentery " MINUS(DYSENTERY_COST)
#define STORM_TEXT "storm " MINUS(THUNDERSTORM_COST)
#define RIVER_FOOD G_STRINGIFY(RIVER_COST)

static const char instructions[] =
    "Lead your wagon, @, from the start, X, to Oregon, Z, before your food runs\n"
    "out. Oregon usually lies to the top left. The food you have left is your\n"
    "score.\n"
    "\n"
    "Move up, down, left or right (u, d, l, r). Walking costs nothing, but you\n"
    "cannot know what a square marked U holds until you move towards it:\n"
    "\n"
    "  Animals    You may `hunt` (h) and take the square, or `retreat` for free.\n"
    "             G " GRIZZLY_TEXT "    B " BOAR_TEXT "    E " ELK_TEXT "    H " HARE_TEXT "\n"
    "  Rivers     You may `cross` (c) for " RIVER_FOOD " food, or `retreat` for free.\n"
    "  Sickness   You must rest, and pay again each time you come back.\n"
    "             C " COLD_TEXT "    F " FLU_TEXT "    D " DYSENTERY_TEXT "    T " STORM_TEXT "\n"
    "  Ocean      O cannot be crossed.\n"
    "\n"
    "A hunted animal is gone for good. At 0 food, you starve.\n";

static const char map_format[] =
    "MapSize:N (2 to 256), ViewPort:M (odd, 1 to 101) and Food:F (1 to 1000000),\n"
    "a line each, then `Map` and N x N letters inside a border of O. MapSize,\n"
    "ViewPort (then 5), the word Map and the border may be left out. Letters:\n"
    "O ocean, X start and Z end (one each), N or . nothing, R river, G grizzly,\n"
    "B boar, E elk, H hare, C cold, F flu, D dysentery, T thunderstorm.\n";

static const char builtin_map[] = "MapSize:8\n"
                                  "ViewPort:5\n"
                                  "Food:40\n"
                                  "\n"
                                  "Map\n"
                                  "OOOOOOOOOO\n"
                                  "OZNGNENHNO\n"
                                  "ONCBNGNNEO\n"
                                  "OFNNRRRNGO\n"
                                  "ORRRRNBNNO\n"
                                  "ODNHNGNEBO\n"
                                  "ONFNBNCNGO\n"
                                  "OHNGNENHNO\n"
                                  "ONDNCNBNXO\n"
                                  "OOOOOOOOOO\n";

static const char splash[] = "            /\\                                      /\\\n"
                             "       /\\  /  \\    T H E   O R E G O N         /\\  /  \\\n"
                             "      /  \\/    \\                              /  \\/    \\\n"
                             "     /    \\     \\       T R A I L            /   /      \\\n"
                             "\n"
                             "                            .--.--.--.--.\n"
                             "         \\_/               (  |  |  |  | )\n"
                             "         <.'=####;          \\_|__|__|__|/\n"
                             "             ####'----------[___________]\n"
                             "             /| |\\            (+)   (+)\n"
                             "   .,.,..,.,..,.,,.,..,.,..,.,,.,..,.,..,.,,.,..,.,..,.,,.\n"
                             "\n"
                             "      Two thousand miles to go, and never quite enough food.\n";

static const char win_screen[] = "        \\ | /            (\n"
                                 "       -- O --       _____)_      /\\    /\\\n"
                                 "        / | \\       /______/\\    /  \\  /  \\\n"
                                 "                    | [] _ | |   /  \\  /  \\\n"
                                 "   .,.,..,.,..,.,.,.|___|_||_|.,..||.,..||.,.\n"
                                 "\n"
                                 "       W E L C O M E   T O   O R E G O N\n";

static const char lose_screen[] = "                 .---------.          v\n"
                                  "                /           \\     v\n"
                                  "                |  HERE LIE |\n"
                                  "                |  HUNGRY   |\n"
                                  "                | TRAVELLERS|    (+)\n"
                                  "   .,.,..,.,..,.|___________|.,..,.,..,.,.,.\n"
                                  "\n"
                                  "       T H E   T R A I L   E N D S   H E R E\n";

#define SKY " on #005f87"
#define DUSK " on #303030"
#define PRAIRIE " on #005f00"

static const GamedPatch splash_patches[] = {
    {.line = 0, .column = 0, .lines = 5, .columns = 62, .style = "#ffffff" SKY},
    {.line = 1, .column = 18, .lines = 3, .columns = 22, .style = "bold #ffd700" SKY},
    {.line = 5, .column = 0, .lines = 6, .columns = 62, .style = "#87d75f" PRAIRIE},
    {.line = 5, .column = 8, .lines = 5, .columns = 19, .style = "#ffaf5f" PRAIRIE},
    {.line = 5, .column = 27, .lines = 3, .columns = 15, .style = "bold #ffffff" PRAIRIE},
    {.line = 8, .column = 27, .lines = 2, .columns = 15, .style = "#ffaf5f" PRAIRIE},
    {0},
};

static const GamedPatch win_patches[] = {
    {.line = 0, .column = 0, .lines = 4, .columns = 46, .style = "#ffffff" SKY},
    {.line = 0, .column = 6, .lines = 3, .columns = 9, .style = "bold #ffd700" SKY},
    {.line = 0, .column = 32, .lines = 4, .columns = 14, .style = "bold #87d75f" SKY},
    {.line = 4, .column = 0, .lines = 3, .columns = 46, .style = "#87d75f" PRAIRIE},
    {.line = 4, .column = 20, .lines = 1, .columns = 10, .style = "#ffffff" PRAIRIE},
    {.line = 6, .column = 0, .lines = 1, .columns = 46, .style = "bold #ffd700" PRAIRIE},
    {0},
};

static const GamedPatch lose_patches[] = {
    {.line = 0, .column = 0, .lines = 8, .columns = 46, .style = "#af875f" DUSK},
    {.line = 0, .column = 16, .lines = 6, .columns = 13, .style = "#d0d0d0" DUSK},
    {.line = 7, .column = 0, .lines = 1, .columns = 46, .style = "bold #ff5f5f" DUSK},
    {0},
};

/* Options and the legend */

static const GamedOption options[] = {
    {.name = "food",
     .help = "food at the start, in place of the map's",
     .lowest = 1,
     .highest = MOST_FOOD,
     .flags = GAMED_OPTION_NO_DEFAULT},
    {.name = "viewport",
     .help = "width of the view (odd), in place of the map's",
     .lowest = 1,
     .highest = WIDEST_VIEWPORT,
     .flags = GAMED_OPTION_NO_DEFAULT},
    {.name = "size",
     .help = "width of the land",
     .lowest = SMALLEST_SIZE,
     .highest = LARGEST_SIZE,
     .default_value = USUAL_SIZE,
     .flags = GAMED_OPTION_GENERATE_ONLY},
    {0},
};

static const GamedSymbol legend[] = {
    {.symbol = "@", .meaning = "you", .style = "bold reverse", .is_player = TRUE},
    {.symbol = "Z", .meaning = "Oregon", .style = "bold reverse green"},
    {.symbol = "X", .meaning = "start", .style = "bold"},
    {.symbol = "U", .meaning = "unexplored", .style = "dim"},
    {.symbol = "N", .meaning = "nothing", .style = "green"},
    {.symbol = "O", .meaning = "ocean", .style = "blue"},
    {.symbol = "R", .meaning = "river -" RIVER_FOOD, .style = "bold cyan"},
    {.symbol = "H", .meaning = HARE_TEXT, .style = "bold green"},
    {.symbol = "E", .meaning = ELK_TEXT, .style = "cyan"},
    {.symbol = "B", .meaning = BOAR_TEXT, .style = "red"},
    {.symbol = "G", .meaning = GRIZZLY_TEXT, .style = "bold red"},
    {.symbol = "C", .meaning = COLD_TEXT, .style = "magenta"},
    {.symbol = "F", .meaning = FLU_TEXT, .style = "magenta"},
    {.symbol = "D", .meaning = DYSENTERY_TEXT, .style = "bold magenta"},
    {.symbol = "T", .meaning = STORM_TEXT, .style = "magenta"},
    {0},
};

/* The one callback that joins two parts */

static gpointer trail_create(const GamedHost *host, G_GNUC_UNUSED guint rules,
                             G_GNUC_UNUSED const char *map, GError **error)
{
    g_autofree Layout *layout = read_layout(host, error);

    if (!layout || !apply_options(host, layout, error))
        return NULL;
    return trail_new(g_steal_pointer(&layout));
}

const GamedGame *gamed_game(void)
{
    static const GamedGame game = {
        .abi = GAMED_ABI,
        .size = sizeof(GamedGame),
        .name = "oregon",
        .title = "The Oregon Trail",
        .rules = 1,
        .instructions = instructions,
        .options = options,
        .builtin_map = builtin_map,
        .map_format = map_format,
        .legend = legend,
        .splash = splash,
        .has_menu = TRUE,
        .win_screen = win_screen,
        .lose_screen = lose_screen,
        .create = trail_create,
        .destroy = trail_destroy,
        .apply = trail_apply,
        .list_moves = trail_list_moves,
        .outcome = trail_outcome,
        .describe = trail_describe,
        .draw = trail_draw,
        .generate = trail_generate,
        .solve = trail_solve,
        .footprint = trail_footprint,
        .hint = trail_hint,
        .reveal = trail_reveal,
        .move_chance = trail_move_chance,
        .scene = trail_scene,
        .splash_patches = splash_patches,
        .win_patches = win_patches,
        .lose_patches = lose_patches,
        .move_score = trail_move_score,
        .score_unit = "food",
    };

    return &game;
}
