/* What the player sees of the trail, as fields and as text. */
#include "oregon.h"

static char shown_letter(const Trail *trail, const Node *node)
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
            *end++ = shown_letter(trail, node);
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
    host->put_number(host, "x", trail->viewport.centre->x);
    host->put_number(host, "y", trail->viewport.centre->y);
    describe_viewport(host, trail);
    if (!encounter) {
        host->put_string(host, "encounter", NULL);
        return;
    }
    host->begin_object(host, "encounter");
    host->put_string(host, "what", node_square(encounter)->name);
    host->put_number(host, "x", encounter->x);
    host->put_number(host, "y", encounter->y);
    host->end(host);
}

/* Text, for people */

static void draw_viewport(const Trail *trail, GString *text)
{
    for (const Node *row = viewport_top_left(&trail->viewport); row; row = row->down) {
        for (const Node *node = row; node; node = node->right) {
            g_string_append_c(text, shown_letter(trail, node));
            g_string_append_c(text, node->right ? ' ' : '\n');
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
    char figures[64];

    draw_viewport(trail, text);
    g_snprintf(figures, sizeof figures, "\nFood: %d  Position: (%d, %d)\n", trail->food,
               trail->viewport.centre->x, trail->viewport.centre->y);
    g_string_append(text, figures);
    draw_question(trail, text);
}
