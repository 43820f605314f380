/* A match from its beginning to its end. */
#include "oregon.h"

#include <string.h>

/* The life of a state */

/* The options take the place of the map's own numbers. */
gboolean apply_options(const GamedHost *host, Layout *layout, GError **error)
{
    layout->food = (int)host->option(host, "food", layout->food);
    layout->viewport = (int)host->option(host, "viewport", layout->viewport);
    if (layout->viewport % 2 == 0) {
        g_set_error(error, host->errors, GAMED_ERROR_BAD_OPTION,
                    "viewport is %d; it must be odd, so that the player is in the middle",
                    layout->viewport);
        return FALSE;
    }
    return TRUE;
}

Trail *trail_new(Layout *layout)
{
    const int start = layout_find(layout, 'X');
    Trail *trail = g_new0(Trail, 1);

    trail->layout = layout;
    trail->food = layout->food;
    land_init(&trail->land, layout);
    viewport_init(&trail->viewport, &trail->land, layout->viewport, start % layout->side,
                  start / layout->side);
    trail->viewport.centre->walked = true;
    return trail;
}

void trail_destroy(gpointer state)
{
    Trail *trail = state;

    viewport_clear(&trail->viewport);
    land_clear(&trail->land);
    g_free(trail->layout);
    g_free(trail);
}

gsize trail_footprint(gconstpointer state)
{
    const Trail *trail = state;
    const gsize side = trail->land.side;
    const gsize width = trail->viewport.width;

    return sizeof *trail + side * side + (side * side + width * width) * sizeof(Node);
}

/* Playing a move */

const Node *trail_encounter(const Trail *trail)
{
    return trail->in_encounter ? viewport_neighbour(&trail->viewport, trail->facing) : NULL;
}

/* `r` is always `right`, so that a scripted walk stops at an encounter instead of drifting. */
static const char *spell_out(const char *move)
{
    static const char *const short_forms[][2] = {
        {"u", "up"},   {"d", "down"},  {"l", "left"},  {"r", "right"},
        {"h", "hunt"}, {"c", "cross"}, {"f", "cross"}, {"ford", "cross"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(short_forms); i++)
        if (move[0] == short_forms[i][0][0] && strcmp(move, short_forms[i][0]) == 0)
            return short_forms[i][1];
    return move;
}

/* Moves the player onto the square being faced, at its cost. */
static void enter(const GamedHost *host, Trail *trail)
{
    viewport_scroll(&trail->viewport, trail->facing);

    Node *node = trail->viewport.centre;
    const Square *square = node_square(node);

    host->say(host, "%s", square->story);
    trail->food = MAX(trail->food + square->food, 0);
    node->walked = true;
    if (node->threat_type == ANIMAL)
        node->threat_type = NOTHING;
    if (trail->food == 0)
        host->say(host, "Your food has run out.");
}

static void announce_encounter(const GamedHost *host, const Square *square)
{
    if (square->type == RIVER)
        host->say(host, "A river bars the way. Crossing costs %d food.", -square->food);
    else if (square->food == 0)
        host->say(host, "You meet an %s. Hunting it costs nothing.", square->name);
    else
        host->say(host, "You meet a %s. Hunting it %s %d food.", square->name,
                  square->food > 0 ? "gains" : "costs", ABS(square->food));
}

/* A step discovers a square. The player enters it, unless it asks for an answer first. */
static gboolean walk(const GamedHost *host, Trail *trail, const char *move, GError **error)
{
    const Direction direction = direction_named(move);

    if (direction == DIRECTIONS) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE,
                    "'%s' is not a direction, and nothing bars the way", move);
        return FALSE;
    }

    Node *node = viewport_neighbour(&trail->viewport, direction);
    if (node->threat_type == OCEAN) {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE,
                    "you cannot go %s: the ocean is there", move);
        return FALSE;
    }
    node->discovered = true;
    trail->facing = direction;
    trail->in_encounter = square_answer(node_square(node)) != NULL;
    if (trail->in_encounter)
        announce_encounter(host, node_square(node));
    else
        enter(host, trail);
    return TRUE;
}

/* In an encounter the player takes the square, or stays put for free. */
static gboolean answer(const GamedHost *host, Trail *trail, const char *move, GError **error)
{
    const Square *square = node_square(trail_encounter(trail));

    if (strcmp(move, "retreat") == 0) {
        host->say(host, "You back away from the %s.", square->name);
    } else if (strcmp(move, square_answer(square)) == 0) {
        enter(host, trail);
    } else {
        g_set_error(error, host->errors, GAMED_ERROR_ILLEGAL_MOVE,
                    "'%s' is no answer to the %s in your way", move, square->name);
        return FALSE;
    }
    trail->in_encounter = FALSE;
    return TRUE;
}

char *trail_apply(const GamedHost *host, gpointer state, const char *move, GError **error)
{
    Trail *trail = state;
    const char *canonical = spell_out(move);
    const gboolean played = trail->in_encounter ? answer(host, trail, canonical, error)
                                                : walk(host, trail, canonical, error);

    return played ? g_strdup(canonical) : NULL;
}

/* Where the match stands */

void trail_list_moves(const GamedHost *host, gconstpointer state)
{
    const Trail *trail = state;

    if (trail->in_encounter) {
        host->offer(host, square_answer(node_square(trail_encounter(trail))));
        host->offer(host, "retreat");
        return;
    }
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        if (viewport_neighbour(&trail->viewport, direction)->threat_type != OCEAN)
            host->offer(host, direction_name(direction));
}

GamedOutcome trail_outcome(gconstpointer state)
{
    const Trail *trail = state;

    if (trail->viewport.centre->threat_type == END)
        return (GamedOutcome){.status = GAMED_WON, .score = trail->food};
    return (GamedOutcome){.status = trail->food > 0 ? GAMED_PLAYING : GAMED_LOST};
}
