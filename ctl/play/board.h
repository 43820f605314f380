/* A view's text taken apart round its board, and that board drawn by the game's legend. */
#pragma once

#include "canvas.h"

#include "common/jsontext.h"

#define NOWHERE ((Place){-1, -1})

typedef struct {
    GPtrArray *rows; /* a GStrv of the legend's symbols for each; may be empty */
    const json_t *legend;
    gboolean is_numbered;
    gboolean is_from_state; /* since the text has none */
    int columns;
    int cell_width;
    Place player;   /* or NOWHERE */
    GString *above; /* the lines between the messages and the board, or the question */
    GString *below;
    char *question; /* the last line, which at the end is a verdict; or NULL */
} Board;

/* Either may be NULL. */
Board *board_new(const json_t *rules, const json_t *view);
void board_free(Board *board);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)

/* The square that a move such as "1 3" names on this board, or NOWHERE. `move` may be NULL. */
Place board_find_square(const Board *board, const char *move);

/* A board that has rows, with numbers if moves are coordinates, and brackets round the square
 * `marked`. */
Canvas *board_draw(const Board *board, gboolean is_framed, Place marked);

/* Where a square is in that drawing. */
Place board_locate(const Board *board, gboolean is_framed, Place square);

/* In as many columns as it takes to need no more than `rows`. */
Canvas *board_draw_legend(const Board *board, int rows);
