/* Styled text at rows and columns, of any extent. Canvases are pasted into each other, and the last
 * is shown in the window. */
#pragma once

#include "common/jsontext.h"

/* From 0. It is also a size. */
typedef struct {
    int row;
    int column;
} Place;

typedef struct {
    GArray *strokes;
    int rows;
    int columns;
    const json_t *target; /* the cell or choice that a click on the coming strokes picks, or NULL */
} Canvas;

Canvas *canvas_new(void);
void canvas_free(Canvas *canvas);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

void canvas_empty(Canvas *canvas);

/* Puts any text as one line, and returns the column after it. `style` and `text` may be NULL. */
int canvas_put(Canvas *canvas, Place place, const char *style, const char *text);

/* Puts a rectangle of spaces. */
void canvas_fill(Canvas *canvas, Place place, Place size, const char *style);

/* Adds lines at the bottom, with their words wrapped to `width`. `text` may be NULL. */
void canvas_add(Canvas *canvas, const char *style, const char *text, int width);

/* Pastes all of `other`, or the part that begins at `from` and has that `size`. */
void canvas_paste(Canvas *canvas, Place place, const Canvas *other);
void canvas_paste_part(Canvas *canvas, Place place, const Canvas *other, Place from, Place size);

/* The target of what is at a place, or NULL. */
const json_t *canvas_find_target(const Canvas *canvas, Place place);

/* Makes it the window's contents, with the terminal's cursor at `cursor`. */
void canvas_show(const Canvas *canvas, Place cursor, gboolean in_color);
