/* What the player sees of the trail, as fields and as text. */
#include "oregon.h"

#include <string.h>

enum {
    WIDEST_SPACED = 25, /* three columns a square, within the 76 that a game's text may use */
};

char trail_shown_letter(const Trail *trail, const Node *node)
{
    if (node == trail->viewport.centre)
        return '@';
    return node_shown_letter(node);
}

/* Fields, for scripts */

static void describe_viewport(const GamedHost *host, const Trail *trail)
{
    char letters[WIDEST_VIEWPORT + 1];

    host->begin_list(host, "viewport");
    for (const Node *row = viewport_top_left(&trail->viewport); row; row = row->down) {
        char *end = letters;

        for (const Node *node = row; node; node = node->right)
            *end++ = trail_shown_letter(trail, node);
        *end = '\0';
        host->put_string(host, NULL, letters);
    }
    host->end(host);
}

void trail_describe(const GamedHost *host, gconstpointer state)
{
    const Trail *trail = state;
    const Node *encounter = trail_encounter(trail);

    host->put_number(host, "food", trail->food);
    host->put_number(host, "x", trail->viewport.centre->x_location);
    host->put_number(host, "y", trail->viewport.centre->y_location);
    describe_viewport(host, trail);
    if (!encounter) {
        host->put_string(host, "encounter", NULL);
        return;
    }
    host->begin_object(host, "encounter");
    host->put_string(host, "what", node_square(encounter)->name);
    host->put_number(host, "x", encounter->x_location);
    host->put_number(host, "y", encounter->y_location);
    host->end(host);
}

/* Text, for people */

static void draw_viewport(const Trail *trail, GString *text)
{
    const gsize start = text->len;
    const gsize width = trail->viewport.width;
    char *end = g_string_set_size(text, start + 2 * width * width)->str + start;

    for (const Node *row = viewport_top_left(&trail->viewport); row; row = row->down) {
        for (const Node *node = row; node; node = node->right) {
            *end++ = trail_shown_letter(trail, node);
            *end++ = node->right ? ' ' : '\n';
        }
    }
}

static void draw_question(const Trail *trail, GString *text)
{
    const Node *encounter = trail_encounter(trail);
    const GamedStatus status = trail_outcome(trail).status;

    if (status == GAMED_WON)
        g_string_append_printf(text, "*** YOU WIN! You reached Oregon with %d food left. ***\n",
                               trail->food);
    else if (status == GAMED_LOST)
        g_string_append(text, "*** YOU LOSE. Your party starved on the trail. ***\n");
    else if (encounter)
        g_string_append_printf(text, "Will you %s the %s, or retreat?\n",
                               square_answer(node_square(encounter)), node_square(encounter)->name);
    else
        g_string_append(text, "Which way will you go?\n");
}

void trail_draw(G_GNUC_UNUSED const GamedHost *host, gconstpointer state,
                G_GNUC_UNUSED GamedDetail detail, GString *text)
{
    const Trail *trail = state;
    const Node *here = trail->viewport.centre;

    draw_viewport(trail, text);
    g_string_append_printf(text, "\nFood: %d  Position: (%d, %d)\n", trail->food, here->x_location,
                           here->y_location);
    draw_question(trail, text);
}

/* The whole map as it began, with the way that was walked, once the match is over */

/* The way is in brackets. */
static void draw_spaced(const Trail *trail, const Node *node, char letter, GString *text)
{
    const char *marks = node == trail->viewport.centre ? "<>" : node->walked ? "[]" : "  ";

    g_string_append_c(text, marks[0]);
    g_string_append_c(text, letter);
    if (node->walked || node->x_location < trail->land.side - 2)
        g_string_append_c(text, marks[1]);
}

/* With no room for brackets, all but the way is in lower case, and empty land is a dot. */
static void draw_tight(const Trail *trail, const Node *node, char letter, GString *text)
{
    if (node == trail->viewport.centre)
        g_string_append_c(text, '@');
    else if (node->walked || letter == 'Z')
        g_string_append_c(text, letter);
    else
        g_string_append_c(text, letter == 'N' ? '.' : g_ascii_tolower(letter));
}

void trail_reveal(G_GNUC_UNUSED const GamedHost *host, gconstpointer state, GString *text)
{
    const Trail *trail = state;
    const int side = trail->land.side;
    const gboolean is_spaced = side - 2 <= WIDEST_SPACED;
    g_autofree const Node **nodes = viewport_overlay(&trail->viewport);

    for (int y = 1; y < side - 1; y++) {
        for (int cell = y * side + 1; cell < (y + 1) * side - 1; cell++)
            (is_spaced ? draw_spaced : draw_tight)(trail, nodes[cell], trail->layout->letters[cell],
                                                   text);
        g_string_append_c(text, '\n');
    }
    g_string_append(text, is_spaced ? "\n[ ] marks the way that was walked, and < > its end.\n"
                                    : "\nCapitals mark the way that was walked, and @ its end.\n");
}
