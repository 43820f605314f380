#include "canvas.h"

#include "cli/legend.h"
#include "cli/prose.h"

#include <curses.h>

typedef struct {
    Place place;
    const char *style;
    char *text;
} Stroke;

static void stroke_clear(gpointer stroke)
{
    g_free(((Stroke *)stroke)->text);
}

Canvas *canvas_new(void)
{
    Canvas *canvas = g_new0(Canvas, 1);

    canvas->strokes = g_array_new(FALSE, FALSE, sizeof(Stroke));
    g_array_set_clear_func(canvas->strokes, stroke_clear);
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    g_array_unref(canvas->strokes);
    g_free(canvas);
}

int canvas_put(Canvas *canvas, Place place, const char *style, const char *text)
{
    const Stroke stroke = {.place = place, .style = style, .text = g_strdup(text)};
    const int end = place.column + prose_width(text);

    g_array_append_val(canvas->strokes, stroke);
    canvas->rows = MAX(canvas->rows, place.row + 1);
    canvas->columns = MAX(canvas->columns, end);
    return end;
}

void canvas_add(Canvas *canvas, const char *style, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line && (**line || line[1]); line++)
        canvas_put(canvas, (Place){.row = canvas->rows}, style, *line);
}

void canvas_paste(Canvas *canvas, Place place, const Canvas *other)
{
    for (guint i = 0; i < other->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(other->strokes, Stroke, i);

        canvas_put(canvas,
                   (Place){place.row + stroke->place.row, place.column + stroke->place.column},
                   stroke->style, stroke->text);
    }
}

static void set_style(WINDOW *pad, const char *words, gboolean in_color)
{
    const Style style = legend_style(words, in_color && has_colors() ? COLORS : 0);
    const int pair =
        style.foreground == COLOR_OF_TERMINAL ? 0 : alloc_pair(style.foreground, style.background);

    wattr_set(pad,
              (style.is_bold ? A_BOLD : 0) | (style.is_dim ? A_DIM : 0) |
                  (style.is_reverse ? A_REVERSE : 0),
              (short)MAX(pair, 0), NULL);
}

/* The pad has a column to spare, so that no text runs on into the next row. */
void canvas_show(const Canvas *canvas, Place from, Place size, Place place, gboolean in_color)
{
    const int rows = MIN(size.row, LINES - place.row);
    const int columns = MIN(size.column, COLS - place.column);
    WINDOW *pad = rows > 0 ? newpad(rows, MIN(canvas->columns + 1, G_MAXINT16)) : NULL;

    if (!pad)
        return;
    for (guint i = 0; i < canvas->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(canvas->strokes, Stroke, i);

        if (wmove(pad, stroke->place.row - from.row, stroke->place.column) == OK) {
            set_style(pad, stroke->style, in_color);
            waddstr(pad, stroke->text);
        }
    }
    pnoutrefresh(pad, 0, from.column, place.row, place.column, place.row + rows - 1,
                 place.column + columns - 1);
    delwin(pad);
}
