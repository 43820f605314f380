#include "canvas.h"

#include "cli/prose.h"
#include "cli/style.h"

#include <curses.h>

typedef struct {
    Place place;
    const char *style; /* interned */
    char *text;        /* printable */
    const json_t *target;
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

void canvas_empty(Canvas *canvas)
{
    *canvas = (Canvas){.strokes = g_array_set_size(canvas->strokes, 0)};
}

int canvas_put(Canvas *canvas, Place place, const char *style, const char *text)
{
    const Stroke stroke = {.place = place,
                           .style = g_intern_string(style),
                           .text = text_escaped(text ? text : ""),
                           .target = canvas->target};
    const int end = place.column + prose_width(stroke.text);

    g_array_append_val(canvas->strokes, stroke);
    canvas->rows = MAX(canvas->rows, place.row + 1);
    canvas->columns = MAX(canvas->columns, end);
    return end;
}

void canvas_fill(Canvas *canvas, Place place, Place size, const char *style)
{
    g_autofree char *spaces = g_strnfill(MAX(size.column, 0), ' ');

    for (int row = 0; row < size.row; row++)
        canvas_put(canvas, (Place){place.row + row, place.column}, style, spaces);
}

void canvas_add(Canvas *canvas, const char *style, const char *text, int width)
{
    g_autofree char *fitted = prose_fit(text, width, FALSE);
    g_auto(GStrv) lines = g_strsplit(fitted, "\n", -1);

    for (char **line = lines; *line && line[1]; line++)
        canvas_put(canvas, (Place){.row = canvas->rows}, style, *line);
}

void canvas_paste_part(Canvas *canvas, Place place, const Canvas *other, Place from, Place size)
{
    for (guint i = 0; i < other->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(other->strokes, Stroke, i);
        const int row = stroke->place.row - from.row;
        const int column = stroke->place.column - from.column;

        if (row < 0 || row >= size.row || column >= size.column)
            continue;

        g_autofree char *text =
            prose_slice(stroke->text, MAX(-column, 0), size.column - MAX(column, 0));
        canvas->target = stroke->target;
        canvas_put(canvas, (Place){place.row + row, place.column + MAX(column, 0)}, stroke->style,
                   text);
    }
    canvas->target = NULL;
}

void canvas_paste(Canvas *canvas, Place place, const Canvas *other)
{
    canvas_paste_part(canvas, place, other, (Place){0}, (Place){other->rows, other->columns});
}

const json_t *canvas_find_target(const Canvas *canvas, Place place)
{
    for (guint i = 0; i < canvas->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(canvas->strokes, Stroke, i);

        if (stroke->target && stroke->place.row == place.row &&
            stroke->place.column <= place.column &&
            place.column < stroke->place.column + prose_width(stroke->text))
            return stroke->target;
    }
    return NULL;
}

static void set_style(const char *words, gboolean in_color)
{
    const Style style = style_read(words, in_color && has_colors() ? COLORS : 0);
    const int pair =
        style.foreground == COLOR_OF_TERMINAL ? 0 : alloc_pair(style.foreground, style.background);

    attr_set((style.is_bold ? A_BOLD : 0) | (style.is_dim ? A_DIM : 0) |
                 (style.is_reverse ? A_REVERSE : 0),
             (short)MAX(pair, 0), NULL);
}

/* Curses sends only what has changed. The cursor is hidden meanwhile, so that it does not jump. */
void canvas_show(const Canvas *canvas, Place cursor, gboolean in_color)
{
    curs_set(0);
    erase();
    for (guint i = 0; i < canvas->strokes->len; i++) {
        const Stroke *stroke = &g_array_index(canvas->strokes, Stroke, i);
        g_autofree char *text = prose_slice(stroke->text, 0, COLS - stroke->place.column);

        set_style(stroke->style, in_color);
        mvaddstr(stroke->place.row, stroke->place.column, text);
    }
    move(cursor.row, cursor.column);
    refresh();
    curs_set(1);
}
