/* Styled text at rows and columns, of any extent. A part of it can be shown in the window. */
#pragma once

#include <glib.h>

/* From 0. It is also a size. */
typedef struct {
    int row;
    int column;
} Place;

typedef struct {
    GArray *strokes;
    int rows;
    int columns;
} Canvas;

Canvas *canvas_new(void);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

/* `text` is printable. `style` is as in a legend, and must outlast the canvas. Returns the column
 * after the text. */
int canvas_put(Canvas *canvas, Place place, const char *style, const char *text);

/* Adds printable lines at the bottom. */
void canvas_add(Canvas *canvas, const char *style, const char *text);

void canvas_paste(Canvas *canvas, Place place, const Canvas *other);

/* Puts `size` of it, beginning at `from`, at `place` in the next update of the window. */
void canvas_show(const Canvas *canvas, Place from, Place size, Place place, gboolean in_color);
