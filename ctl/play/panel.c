#include "panel.h"

#include "board.h"
#include "scene.h"

#include "cli/prose.h"

enum {
    LONGEST_BAR = 24,
    SHORTEST_BAR = 4,
    FIGURE_WIDTH = 4, /* is kept free for a gauge's figure, so that its bar keeps its length */
    MOST_COLUMNS = 16,
    GAP = 2,
    LEAST_MAP_ROWS = 5,
    LEGEND_WIDTH = 14,
};

static Canvas *draw_gauge(const json_t *gauge, int width)
{
    const gint64 value = jsontext_get_integer(gauge, "value");
    const double share = (double)value / (double)MAX(jsontext_get_integer(gauge, "most"), 1);
    const char *color = jsontext_get_string(gauge, "color");
    const char *text = jsontext_get_string(gauge, "text");
    g_autofree char *figure = text ? g_strdup(text) : g_strdup_printf("%" G_GINT64_FORMAT, value);
    g_autofree char *filled = g_strdup_printf("reverse on %s", color ? color : "blue");
    Canvas *canvas = canvas_new();
    int column = canvas_put(canvas, (Place){0}, "bold", jsontext_get_string(gauge, "label")) + 1;
    const int bar = MIN(width - column - 1 - MAX(prose_width(figure), FIGURE_WIDTH), LONGEST_BAR);

    if (bar >= SHORTEST_BAR) {
        const int length = (int)(CLAMP(share, 0, 1) * bar);
        g_autofree char *dots = g_strnfill(bar, '.');

        canvas_put(canvas, (Place){0, column}, "dim #949494 on #444444", dots);
        canvas_fill(canvas, (Place){0, column}, (Place){1, MAX(length, value > 0)}, filled);
        column += bar + 1;
    }
    canvas_put(canvas, (Place){0, column}, "bold", figure);
    return canvas;
}

static GStrv split_row(const json_t *row, gboolean has_corner)
{
    GStrv cells = g_strsplit(jsontext_get_string(row, "text"), "\t", MOST_COLUMNS);

    if (!has_corner && cells[0])
        cells[0][0] = '\0';
    return cells;
}

/* All but the first column are set to the right. A tight table has narrower gaps, and leaves its
 * first heading out. */
static Canvas *draw_table(const json_t *panel, gsize first, gsize end, gboolean is_tight)
{
    const int gap = is_tight ? 1 : GAP;
    int starts[MOST_COLUMNS + 1] = {gap};
    Canvas *canvas = canvas_new();

    for (int x = 0; x < MOST_COLUMNS; x++) {
        starts[x + 1] = starts[x];
        for (gsize y = first; y < end; y++) {
            g_auto(GStrv) cells = split_row(json_array_get(panel, y), !is_tight || y > first);

            if (x < (int)g_strv_length(cells))
                starts[x + 1] = MAX(starts[x + 1], starts[x] + prose_width(cells[x]) + gap);
        }
    }
    for (gsize y = first; y < end; y++) {
        const json_t *row = json_array_get(panel, y);
        const char *style = jsontext_get_string(row, "style");
        g_auto(GStrv) cells = split_row(row, !is_tight || y > first);

        if (part_has(row, "is_marked")) {
            style = "bold reverse";
            canvas_fill(canvas, (Place){(int)(y - first), 0},
                        (Place){1, starts[MOST_COLUMNS] - gap}, style);
            canvas_put(canvas, (Place){(int)(y - first), 0}, style, ">");
        }
        for (int x = 0; cells[x]; x++)
            canvas_put(canvas,
                       (Place){(int)(y - first),
                               x > 0 ? starts[x + 1] - gap - prose_width(cells[x]) : gap},
                       y == first && !style ? "dim" : style, cells[x]);
    }
    return canvas;
}

Canvas *panel_draw_next(const json_t *panel, gsize *index, int width)
{
    const gsize first = (*index)++;
    const json_t *part = json_array_get(panel, first);

    if (part_is(part, "gauge"))
        return draw_gauge(part, width);
    if (part_is(part, "line")) {
        Canvas *line = canvas_new();

        canvas_add(line, jsontext_get_string(part, "style"), jsontext_get_string(part, "text"),
                   width);
        return line;
    }
    while (part_is(json_array_get(panel, *index), "row"))
        ++*index;

    g_autoptr(Canvas) table = draw_table(panel, first, *index, FALSE);
    return table->columns <= width ? g_steal_pointer(&table)
                                   : draw_table(panel, first, *index, TRUE);
}

/* It fills columns while there is room. The first one may drop the last words of its meanings. */
static Canvas *draw_legend(const json_t *legend, Place room)
{
    Canvas *canvas = canvas_new();
    int symbols = 0;

    for (gsize i = 0; i < json_array_size(legend); i++)
        symbols =
            MAX(symbols, prose_width(jsontext_get_string(json_array_get(legend, i), "symbol")));
    for (gsize first = 0; room.row > 0 && first < json_array_size(legend); first += room.row) {
        const int left = first > 0 ? canvas->columns + GAP : 0;
        g_autoptr(Canvas) column = canvas_new();

        for (int y = 0; y < room.row && json_array_get(legend, first + y); y++) {
            const json_t *entry = json_array_get(legend, first + y);
            const char *style = jsontext_get_string(entry, "style");
            g_autoptr(GString) meaning = g_string_new(NULL);

            prose_wrap(meaning, jsontext_get_string(entry, "meaning"), room.column - symbols - 3,
                       0);
            canvas_fill(column, (Place){y, 0}, (Place){1, symbols + 2}, style);
            canvas_put(column, (Place){y, 1}, style, jsontext_get_string(entry, "symbol"));
            canvas_put(column, (Place){y, symbols + 3}, NULL,
                       g_string_truncate(meaning, strcspn(meaning->str, "\n"))->str);
        }
        if (left + column->columns > room.column)
            break;
        canvas_paste(canvas, (Place){0, left}, column);
    }
    return canvas;
}

Canvas *panel_draw_extras(const json_t *boards, const json_t *legend, Place room)
{
    const int kept = json_array_size(legend) > 0 ? LEGEND_WIDTH + 1 : 0;
    Canvas *canvas = canvas_new();

    for (gsize i = 1; i < json_array_size(boards); i++) {
        const Board board = board_read(json_array_get(boards, i));
        const char *title = jsontext_get_string(board.part, "title");
        const Place left = {room.row - canvas->rows - (title != NULL), room.column - kept};
        Scroll scroll = {0};

        if (left.row < MIN(LEAST_MAP_ROWS, board.count.row) || left.column < 2 * LEAST_MAP_ROWS)
            break;
        board_fit(&board, TILE_TIGHT, left, board.focus, &scroll);

        g_autoptr(Canvas) map = board_draw(&board, TILE_TIGHT, &scroll, (Marks){.cursor = NOWHERE});
        canvas_add(canvas, "dim", title, left.column);
        canvas_paste(canvas, (Place){.row = canvas->rows}, map);
    }

    const int start = canvas->rows > 0 ? MIN(canvas->columns + 2 * GAP, room.column - kept + 1) : 0;
    g_autoptr(Canvas) key = draw_legend(legend, (Place){room.row, room.column - start});
    canvas_paste(canvas, (Place){0, start}, key);
    return canvas;
}

Canvas *panel_draw_page(const char *text, const json_t *patches, int width)
{
    g_autofree char *fitted = prose_fit(text, width, TRUE);
    g_auto(GStrv) list = g_strsplit(fitted, "\n", -1);
    Canvas *canvas = canvas_new();

    canvas_add(canvas, NULL, fitted, G_MAXINT);
    for (gsize i = 0; i < json_array_size(patches); i++) {
        const json_t *patch = json_array_get(patches, i);
        const char *style = jsontext_get_string(patch, "style");
        const gint64 top = jsontext_get_integer(patch, "line");
        const gint64 end = MIN(top + jsontext_get_integer(patch, "lines"), canvas->rows);
        const int column = (int)CLAMP(jsontext_get_integer(patch, "column"), 0, G_MAXUINT8);
        const int columns = (int)CLAMP(jsontext_get_integer(patch, "columns"), 0, G_MAXUINT8);

        for (gint64 row = MAX(top, 0); row < end; row++) {
            g_autofree char *piece = prose_slice(list[row], column, columns);

            canvas_fill(canvas, (Place){(int)row, column}, (Place){1, columns}, style);
            canvas_put(canvas, (Place){(int)row, column}, style, piece);
        }
    }
    return canvas;
}

Canvas *panel_draw_splash(const char *text, const json_t *patches, Place room)
{
    g_autoptr(Canvas) whole = panel_draw_page(text, patches, room.column);
    g_autofree char *fitted = prose_fit(text, room.column, TRUE);
    g_auto(GStrv) lines = g_strsplit(fitted, "\n", -1);
    Canvas *canvas = canvas_new();
    int picture = 0;

    while (picture < whole->rows && !prose_is_words(lines[picture]))
        picture++;
    canvas_paste_part(canvas, (Place){0}, whole,
                      (Place){0, MAX(whole->columns - room.column, 0) / 2},
                      (Place){MIN(picture, room.row - (whole->rows - picture)), room.column});
    canvas_paste_part(canvas, (Place){.row = canvas->rows}, whole, (Place){.row = picture},
                      (Place){whole->rows, whole->columns});
    return canvas;
}

Canvas *panel_draw_menu(const json_t *menu, const char *selected, int width, int gap, int *row)
{
    Canvas *canvas = canvas_new();

    for (gsize i = 0; i < json_array_size(menu); i++) {
        const json_t *entry = json_array_get(menu, i);
        const gboolean is_selected = g_strcmp0(jsontext_get_string(entry, "move"), selected) == 0;
        const char *heading = jsontext_get_string(entry, "heading");

        canvas->rows += heading && i > 0 ? gap : 0;
        canvas_add(canvas, "bold cyan", heading, width);
        if (is_selected)
            *row = canvas->rows;
        canvas->target = entry;
        canvas_add(canvas, is_selected ? "bold reverse" : NULL, jsontext_get_string(entry, "text"),
                   width);
        canvas_add(canvas, "dim", jsontext_get_string(entry, "detail"), width);
        canvas->target = NULL;
    }
    return canvas;
}

void panel_add_lines(Canvas *canvas, const json_t *lines, const char *usual_style, int width)
{
    for (gsize i = 0; i < json_array_size(lines); i++) {
        const char *style = jsontext_get_string(json_array_get(lines, i), "style");

        canvas_add(canvas, style ? style : usual_style,
                   jsontext_get_string(json_array_get(lines, i), "text"), width);
    }
}
