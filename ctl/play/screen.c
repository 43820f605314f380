/* A screen that redraws in place, and takes keys as they are pressed. */
#include "board.h"
#include "editor.h"
#include "layout.h"

#include "cli/legend.h"
#include "common/failure.h"

enum {
    INPUT_AND_FOOTER = 2,
};

typedef struct {
    Frontend frontend;
    const Client *client;
    Editor editor;
    gboolean steers; /* the game has had moves named like the arrow keys */
} Screen;

static const char *const arrow_moves[] = {"up", "down", "right", "left", NULL}; /* from KEY_UP */

static gboolean has_arrow_move(const json_t *view)
{
    const json_t *moves = json_object_get(view, "moves");

    for (gsize i = 0; i < json_array_size(moves); i++)
        if (g_strv_contains(arrow_moves, json_string_value(json_array_get(moves, i))))
            return TRUE;
    return FALSE;
}

/* Appends what is typed, scrolled to keep the cursor in the window, and returns its column. */
static int append_input(GString *line, const Editor *editor, int columns)
{
    g_autofree char *before = g_strndup(editor->line->str, editor->cursor);
    const int left = board_text_width(line->str);
    const char *shown = before;

    for (int excess = left + board_text_width(before) - columns + 1; excess > 0 && *shown; excess--)
        shown = g_utf8_next_char(shown);
    g_string_append(line, editor->line->str + (shown - before));
    return left + board_text_width(shown);
}

/* Returns the line at which a page goes on, or 0 if all of it has been shown. */
static guint draw(const Screen *screen, const Scene *scene, guint first_line)
{
    const Size size = terminal_size();
    g_autoptr(GPtrArray) lines = layout_scene(
        scene, (Size){.columns = size.columns, .rows = size.rows - INPUT_AND_FOOTER}, &first_line);
    const int row = (int)lines->len;
    GString *input = g_string_new("  ");

    if (first_line > 0)
        legend_append_styled(input, "bold", "Enter for more:");
    else
        legend_append_styled(input, "bold", *scene->prompt ? scene->prompt : ">");

    const int column = append_input(g_string_append_c(input, ' '), &screen->editor, size.columns);
    g_ptr_array_add(lines, g_string_free(input, FALSE));
    while ((int)lines->len < size.rows - 1)
        g_ptr_array_add(lines, g_strdup(""));
    if ((int)lines->len < size.rows)
        g_ptr_array_add(lines, layout_footer(scene, screen->steers));
    terminal_draw(lines, row, column);
    return first_line;
}

static char *ask(Frontend *frontend, const Scene *scene, GError **error)
{
    Screen *screen = (Screen *)frontend;
    const Channel *channel = screen->client->channel;
    guint first_line = 0;

    screen->steers |= has_arrow_move(scene->view);
    for (;;) {
        const guint next_line = draw(screen, scene, first_line);
        const gunichar key = terminal_read_key(channel ? channel->fd : -1);
        const gboolean is_empty = screen->editor.line->len == 0;

        if (key == KEY_WATCHED) {
            failure_set(error, FAILURE_NO_DAEMON,
                        "the connection to the daemon was lost; `gamectl play` takes up the match");
            return NULL;
        }
        if (key == KEY_HANG_UP || (key == KEY_CONTROL('d') && is_empty))
            return NULL;
        if (key >= KEY_UP && key <= KEY_LEFT && is_empty && scene->view && screen->steers)
            return g_strdup(arrow_moves[key - KEY_UP]);
        if (key == KEY_ENTER && is_empty && next_line > 0)
            first_line = next_line;
        else if (key == KEY_ENTER)
            return editor_finish(&screen->editor);
        else
            editor_press(&screen->editor, key);
    }
}

static void screen_free(Frontend *frontend)
{
    terminal_release();
    editor_clear(&((Screen *)frontend)->editor);
    g_free(frontend);
}

Frontend *screen_frontend_new(const Client *client)
{
    Screen *screen = g_new(Screen, 1);

    *screen =
        (Screen){.frontend = {.ask = ask, .free = screen_free, .redraws = TRUE}, .client = client};
    editor_init(&screen->editor);
    return &screen->frontend;
}
