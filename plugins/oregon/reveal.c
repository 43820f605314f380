/* The whole map as it began, with the way that was walked, once the match is over. */
#include "oregon.h"

enum {
    WIDEST_SPACED = 25, /* three columns a square, within the 76 that a game's text may use */
};

/* The way is in brackets. */
static void draw_spaced(const Trail *trail, const Node *node, char letter, GString *text)
{
    const char *marks = node == trail->viewport.centre ? "<>" : node->walked ? "[]" : "  ";

    g_string_append_c(text, marks[0]);
    g_string_append_c(text, letter);
    if (node->walked || node->x < trail->land.side - 2)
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
