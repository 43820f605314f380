/* What the player sees of the trail on a full screen. */
#include "oregon.h"

#include <string.h>

enum {
    REACH = 30, /* of the small map from the player, which is more than a panel has room for */
    SPAN = 2 * REACH + 1,
    NOTE_SIZE = 8,
};

#define WALKED_STYLE "bold reverse on #d7d7af"

/* In the legend's order, which begins with what harms without asking. A square has the meaning of
 * its name unless it has one here. */
static const GamedSymbol looks[] = {
    {.symbol = "D", .style = "bold on #d70087"},
    {.symbol = "F", .style = "bold on #af00af"},
    {.symbol = "T", .style = "bold on #5f00d7", .meaning = "storm"},
    {.symbol = "C", .style = "bold on #870087"},
    {.symbol = "R", .style = "bold on #0087af"},
    {.symbol = "G", .style = "bold on #af0000"},
    {.symbol = "B", .style = "bold on #af4f00"},
    {.symbol = "E", .style = "bold on #afaf5f"},
    {.symbol = "H", .style = "bold on #87d75f"},
    {.symbol = "Z", .style = "bold reverse on #00ff00", .meaning = "Oregon"},
    {.symbol = "@", .style = "bold reverse on #ffd700", .meaning = "you"},
    {.symbol = "X", .style = "bold on #005f00"},
    {.symbol = "N", .style = "#87d787 on #005f00"},
    {.symbol = "U", .style = "dim #8a8a8a on #303030", .meaning = "unexplored"},
    {.symbol = "O", .style = "dim #5f9fd7 on #00005f"},
};

/* The scene so far. */
typedef struct {
    const GamedHost *host;
    const Trail *trail;
    gboolean has_appeared[G_N_ELEMENTS(looks)];
    char note[NOTE_SIZE]; /* of the last cell */
} Painter;

/* Cells */

/* Fog is chequered, so that its squares can be counted. */
static GamedCell make_cell(Painter *painter, char letter, int x, int y)
{
    const Square *square = square_by_letter(letter);
    gsize look = 0;

    while (looks[look].symbol[0] != letter)
        look++;
    painter->has_appeared[look] = TRUE;
    g_snprintf(painter->note, NOTE_SIZE, "%+d", square ? square->food : 0);
    return (GamedCell){
        .symbol = looks[look].symbol,
        .note = square && square->food != 0 ? painter->note : NULL,
        .style = letter == 'U' && (x + y) % 2 != 0 ? "dim #8a8a8a on #262626" : looks[look].style,
        .is_focus = letter == '@',
    };
}

static void add_legend(const Painter *painter)
{
    for (gsize i = 0; i < G_N_ELEMENTS(looks); i++) {
        const Square *square = square_by_letter(looks[i].symbol[0]);
        g_autoptr(GString) meaning =
            g_string_new(looks[i].meaning ? looks[i].meaning : square->name);

        if (square && square->food != 0)
            g_string_append_printf(meaning, " %+d", square->food);
        if (painter->has_appeared[i])
            painter->host->add_symbol(painter->host, &(GamedSymbol){.symbol = looks[i].symbol,
                                                                    .meaning = meaning->str,
                                                                    .style = looks[i].style});
    }
}

/* The viewport */

/* The move that a click on a square plays, or NULL. */
static const char *move_onto(const Trail *trail, const Node *node)
{
    if (trail_outcome(trail).status != GAMED_PLAYING)
        return NULL;
    if (trail->in_encounter && node == trail_encounter(trail))
        return square_answer(node_square(node));
    if (trail->in_encounter)
        return node == trail->viewport.centre ? "retreat" : NULL;
    for (Direction way = UP; way < DIRECTIONS; way++)
        if (node == node_next(trail->viewport.centre, way) && node->threat_type != OCEAN)
            return direction_name(way);
    return NULL;
}

static void add_viewport(Painter *painter)
{
    const GamedHost *host = painter->host;
    const Viewport *viewport = &painter->trail->viewport;

    host->add_board(host, &(GamedBoard){.rows = viewport->width,
                                        .columns = viewport->width,
                                        .note_width = strlen("-20")});
    for (const Node *row = viewport_top_left(viewport); row; row = row->down) {
        for (const Node *node = row; node; node = node->right) {
            GamedCell cell = make_cell(painter, trail_shown_letter(painter->trail, node),
                                       node->x_location, node->y_location);

            cell.move = move_onto(painter->trail, node);
            host->add_cell(host, &cell);
        }
    }
}

/* The small map */

/* The squares round the player that have been in the viewport, and the rectangle that holds them.
 * They are worked out from where the player has stood, because the nodes' own `seen` would tell
 * where the map's ocean ends and the temporary ocean begins. */
typedef struct {
    bool is_seen[SPAN][SPAN];
    int left;
    int top;
    int right;
    int bottom;
} Sight;

static void see_round(Sight *sight, int x, int y, int radius)
{
    const int left = MAX(x - radius, 0);
    const int top = MAX(y - radius, 0);
    const int right = MIN(x + radius, SPAN - 1);
    const int bottom = MIN(y + radius, SPAN - 1);

    if (left > right || top > bottom)
        return;
    for (int row = top; row <= bottom; row++)
        memset(&sight->is_seen[row][left], true, right - left + 1);
    sight->left = MIN(sight->left, left);
    sight->top = MIN(sight->top, top);
    sight->right = MAX(sight->right, right);
    sight->bottom = MAX(sight->bottom, bottom);
}

static void add_small_map(Painter *painter, const Node *const *nodes)
{
    const GamedHost *host = painter->host;
    const Trail *trail = painter->trail;
    const int side = trail->land.side;
    const int first_x = trail->viewport.centre->x_location - REACH;
    const int first_y = trail->viewport.centre->y_location - REACH;
    Sight sight = {.left = REACH, .top = REACH, .right = REACH, .bottom = REACH};

    for (int i = 0; i < side * side; i++)
        if (nodes[i]->walked)
            see_round(&sight, i % side - first_x, i / side - first_y, trail->viewport.width / 2);
    host->add_board(host, &(GamedBoard){.rows = sight.bottom - sight.top + 1,
                                        .columns = sight.right - sight.left + 1,
                                        .title = "Seen so far"});
    for (int y = first_y + sight.top; y <= first_y + sight.bottom; y++) {
        for (int x = first_x + sight.left; x <= first_x + sight.right; x++) {
            const gboolean is_on_map = MIN(x, y) >= 0 && MAX(x, y) < side;
            GamedCell cell = {0};

            if (sight.is_seen[y - first_y][x - first_x])
                cell = make_cell(
                    painter,
                    (char)(is_on_map ? trail_shown_letter(trail, nodes[y * side + x]) : 'O'), 0, 0);
            host->add_cell(host, &cell);
        }
    }
}

/* The whole map as it began, once the match is over */

static void add_whole_map(Painter *painter, const Node *const *nodes)
{
    const GamedHost *host = painter->host;
    const Trail *trail = painter->trail;
    const int side = trail->land.side;

    host->add_board(host, &(GamedBoard){.rows = side - 2, .columns = side - 2});
    for (int y = 1; y < side - 1; y++) {
        for (int x = 1; x < side - 1; x++) {
            GamedCell cell = make_cell(painter, trail->layout->letters[y * side + x], x, y);
            const Node *node = nodes[y * side + x];

            /* A danger that was met keeps its colour, in its letter. */
            g_autofree char *walked =
                g_strconcat(cell.note && *cell.note == '-' ? strchr(cell.style, '#') : "",
                            " " WALKED_STYLE, NULL);
            cell.is_focus = node == trail->viewport.centre;
            if (node->walked)
                cell.style = cell.is_focus ? "bold reverse on #ffd700" : walked;
            else if (cell.symbol[0] == 'Z')
                cell.style = "bold on #00ff00";
            host->add_cell(host, &cell);
        }
    }
    host->add_symbol(host,
                     &(GamedSymbol){.symbol = " ", .meaning = "walked", .style = WALKED_STYLE});
}

/* The choices */

/* A step into a known sickness that would starve the party has to be confirmed. */
static void add_steps(const GamedHost *host, const Trail *trail)
{
    for (Direction way = UP; way < DIRECTIONS; way++) {
        const Node *node = viewport_neighbour(&trail->viewport, way);
        const gboolean is_fatal = node->discovered && node->threat_type == DISEASE &&
                                  square_cost(node_square(node)) >= trail->food;
        g_autofree char *warning =
            g_strdup_printf("Going %s would starve you.", direction_name(way));

        if (node->threat_type != OCEAN)
            host->add_choice(host, &(GamedChoice){.move = direction_name(way),
                                                  .keys = direction_name(way),
                                                  .warning = is_fatal ? warning : NULL,
                                                  .needs_enter = is_fatal});
    }
}

static void add_answers(const GamedHost *host, const Trail *trail)
{
    const Square *square = node_square(trail_encounter(trail));
    const gboolean is_fatal = square_cost(square) >= trail->food;
    const char *warning =
        square->type == RIVER ? "Crossing would starve you." : "Hunting would starve you.";
    g_autoptr(GString) other_ways = g_string_new(NULL);

    for (Direction way = UP; way < DIRECTIONS; way++)
        if (way != trail->facing)
            g_string_append_printf(other_ways, "%s%s", other_ways->len > 0 ? " " : "",
                                   direction_name(way));
    host->add_choice(host, &(GamedChoice){.move = square_answer(square),
                                          .keys = direction_name(trail->facing),
                                          .warning = is_fatal ? warning : NULL,
                                          .is_default = !is_fatal,
                                          .needs_enter = square_cost(square) > 0});
    host->add_choice(
        host, &(GamedChoice){.move = "retreat", .keys = other_ways->str, .is_default = is_fatal});
}

/* The whole scene */

/* Food is low once a river would take all of it. */
static void add_standing(const GamedHost *host, const Trail *trail)
{
    const Node *here = trail->viewport.centre;
    const gboolean is_low = trail->food <= RIVER_COST;

    host->add_gauge(host, &(GamedGauge){.label = "Food",
                                        .value = trail->food,
                                        .most = MAX(trail->layout->food, trail->food),
                                        .color = is_low ? "red" : "green"});
    host->add_line(host, GAMED_LINE_PANEL, NULL, "Position: (%d, %d)", here->x_location,
                   here->y_location);
}

void trail_scene(const GamedHost *host, gconstpointer state, gboolean is_whole)
{
    const Trail *trail = state;
    const GamedStatus status = trail_outcome(trail).status;
    g_autofree const Node **nodes = viewport_overlay(&trail->viewport);
    Painter painter = {.host = host, .trail = trail};

    if (is_whole)
        add_whole_map(&painter, nodes);
    else
        add_viewport(&painter);
    add_standing(host, trail);
    if (status == GAMED_WON) {
        host->add_line(host, GAMED_LINE_QUESTION, "bold green",
                       "You reached Oregon with %d food left.", trail->food);
    } else if (status == GAMED_LOST) {
        host->add_line(host, GAMED_LINE_QUESTION, "bold red", "Your party starved on the trail.");
    } else if (!is_whole) {
        host->add_line(host, GAMED_LINE_PANEL, NULL, "Find Oregon, Z.");
        add_small_map(&painter, nodes);
        (trail->in_encounter ? add_answers : add_steps)(host, trail);
    }
    add_legend(&painter);
}
