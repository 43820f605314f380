/* What stands beside a board. Each drawing keeps to the room that it is given, if it can. */
#pragma once

#include "canvas.h"

/* Draws the part at `*index` of a scene's panel, or the whole table that begins there, and moves
 * `*index` past it. */
Canvas *panel_draw_next(const json_t *panel, gsize *index, int width);

/* The scene's small maps and its legend, as far as there is room for them. */
Canvas *panel_draw_extras(const json_t *boards, const json_t *legend, Place room);

/* A text whose paragraphs flow. `patches` (may be NULL) colour it. */
Canvas *panel_draw_page(const char *text, const json_t *patches, int width);

/* The same, cut down to the room. The picture loses its sides and its last rows, and no words. */
Canvas *panel_draw_splash(const char *text, const json_t *patches, Place room);

/* A question's menu. `row` is set to that of the entry whose move is `selected`. */
Canvas *panel_draw_menu(const json_t *menu, const char *selected, int width, int gap, int *row);

/* Adds parts that are lines, in `usual_style` unless they have their own. */
void panel_add_lines(Canvas *canvas, const json_t *lines, const char *usual_style, int width);
