/* The middle of a screen: a board with its panel, or else a menu or a page. */
#pragma once

#include "controls.h"

enum {
    TEXT_WIDTH = 76, /* that a game's text may have */
    WIDEST_PANEL = 50,
};

typedef struct {
    Controls *controls;
    int width;      /* in columns */
    int page_width; /* the same, less any that the marks for scrolling need */
    int gap;        /* the rows between its parts: 1 or 0 */
    int gutter;     /* the columns between the board and the panel */
    int slack; /* the rows that it has now beyond those that it is drawn for; may be negative */

    /* These are drawn or set. */
    Canvas *canvas;
    int focus; /* the row that stays in sight */
    int board_width;
    Scroll board_scroll;
} Body;

/* Draws the controls' question for that many rows. It may come out larger, and is then scrolled. */
void body_draw(Body *body, int rows);
