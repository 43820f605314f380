#include "layout.h"

#include "board.h"

#include "cli/fields.h"
#include "cli/legend.h"

#include <string.h>

enum {
    INDENT = 2,
    TAB_WIDTH = 8,
    MESSAGE_LINES = 2, /* kept free, so that the question stays where it is */
    MOST_MOVES_SHOWN = 20,
};

static GPtrArray *new_lines(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

static void add_line(GPtrArray *lines, const char *style, const char *text)
{
    g_auto(GStrv) cells = g_strsplit(text, "\t", -1);
    GString *line = g_string_new(NULL);

    g_string_printf(line, "%*s", INDENT, "");
    for (char **cell = cells; *cell; cell++) {
        legend_append_styled(line, style, *cell);
        if (cell[1])
            g_string_append_printf(
                line, "%*s", TAB_WIDTH - (board_text_width(line->str) - INDENT) % TAB_WIDTH, "");
    }
    g_ptr_array_add(lines, g_string_free(line, FALSE));
}

static void add_wrapped(GPtrArray *lines, const char *style, const char *text, Size room)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    g_autoptr(GString) line = g_string_new(NULL);

    for (char **word = words; *word; word++) {
        if (line->len > 0 &&
            INDENT + g_utf8_strlen(line->str, -1) + 1 + g_utf8_strlen(*word, -1) > room.columns) {
            add_line(lines, style, line->str);
            g_string_truncate(line, 0);
        }
        g_string_append_printf(line, "%s%s", line->len > 0 ? " " : "", *word);
    }
    add_line(lines, style, line->str);
}

static void add_title(GPtrArray *lines, const Scene *scene, Size room)
{
    const char *title = jsontext_get_string(scene->rules, "title");
    g_autoptr(GString) standing = g_string_new(NULL);
    GString *bar = g_string_new(NULL);

    if (!title)
        title = "gamed";
    if (scene->view)
        template_fill(standing, "{match}, turn {turn}", scene->view, NULL);

    const int gap = room.columns - 2 * INDENT - board_text_width(title) - (int)standing->len;
    g_autofree char *text = g_strdup_printf("%*s%s%*s%s%*s", INDENT, "", title, MAX(gap, 0), "",
                                            gap > 0 ? standing->str : "", INDENT, "");
    legend_append_styled(bar, "reverse", text);
    g_ptr_array_add(lines, g_string_free(bar, FALSE));
    add_line(lines, NULL, "");
}

static void add_moves(GPtrArray *lines, const json_t *moves, Size room)
{
    g_autoptr(GString) text = g_string_new("You can:");

    for (gsize i = 0; i < MIN(json_array_size(moves), MOST_MOVES_SHOWN); i++)
        g_string_append_printf(text, "%s %s", i > 0 ? "," : "",
                               json_string_value(json_array_get(moves, i)));
    if (json_array_size(moves) > MOST_MOVES_SHOWN)
        g_string_append(text, ", ...");
    add_wrapped(lines, "cyan", text->str, room);
}

static void add_news(GPtrArray *lines, const Scene *scene, Size room)
{
    const json_t *messages = json_object_get(scene->view, "messages");
    const guint start = lines->len;

    for (gsize i = 0; i < json_array_size(messages); i++)
        add_wrapped(lines, "yellow", json_string_value(json_array_get(messages, i)), room);
    if (scene->notice)
        add_wrapped(lines, "bold magenta", scene->notice, room);
    while (scene->view && lines->len < start + MESSAGE_LINES)
        add_line(lines, NULL, "");
}

/* After the messages, each line of a view's text is a row of the board, a figure, or (the last)
 * the question. */
static void add_match(GPtrArray *lines, const Scene *scene, Size room)
{
    const json_t *legend = json_object_get(scene->rules, "legend");
    g_autofree char *text = g_strchomp(g_strdup(jsontext_get_string(scene->view, "text")));
    g_auto(GStrv) source = g_strsplit(text, "\n", -1);
    const guint count = g_strv_length(source);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    GPtrArray *below = new_lines();

    add_line(below, NULL, "");
    for (guint i = json_array_size(json_object_get(scene->view, "messages")); i + 1 < count; i++) {
        GStrv row = legend_split_row(legend, source[i]);

        if (row)
            g_ptr_array_add(rows, row);
        else if (*source[i])
            add_line(below, below->len == 1 ? "bold" : NULL, source[i]);
    }
    add_line(below, NULL, "");
    add_news(below, scene, room);
    add_wrapped(below, "bold", count > 0 ? source[count - 1] : "", room);
    add_moves(below, json_object_get(scene->view, "moves"), room);

    room.rows -= (int)(lines->len + below->len);
    if (rows->len > 0)
        board_draw(lines, rows, legend, room);
    g_ptr_array_extend_and_steal(lines, below);
}

static void add_page(GPtrArray *lines, const Scene *scene, Size room, guint *first_line)
{
    g_autofree char *text = g_strchomp(g_strdup(scene->page ? scene->page : ""));
    g_auto(GStrv) source = g_strsplit(text, "\n", -1);
    const guint count = g_strv_length(source);
    GPtrArray *below = new_lines();

    add_line(below, NULL, "");
    add_news(below, scene, room);

    const guint space = MAX(room.rows - (int)(lines->len + below->len), 1);
    const guint end = MIN(*first_line + space, count);
    for (guint i = *first_line; i < end; i++)
        add_line(lines, scene->style, source[i]);
    *first_line = end < count ? end : 0;
    g_ptr_array_extend_and_steal(lines, below);
}

GPtrArray *layout_scene(const Scene *scene, Size room, guint *first_line)
{
    GPtrArray *lines = new_lines();

    add_title(lines, scene, room);
    if (scene->view)
        add_match(lines, scene, room);
    else
        add_page(lines, scene, room, first_line);

    /* In a very small window, the question matters most. */
    if ((int)lines->len > room.rows)
        g_ptr_array_remove_range(lines, 0, lines->len - MAX(room.rows, 0));
    return lines;
}

char *layout_footer(const Scene *scene, gboolean steers)
{
    g_autofree char *text = scene->view
                                ? g_strdup_printf("  %s. Also: undo, hint, help, exit",
                                                  steers ? "Arrows move, or type and press Enter"
                                                         : "Type a move and press Enter")
                                : g_strdup("  Ctrl-C leaves");
    GString *line = g_string_new(NULL);

    legend_append_styled(line, "dim", text);
    return g_string_free(line, FALSE);
}
