/* A match's board: in a frame, numbered if moves are coordinates, with the legend beside it. */
#pragma once

#include "scroll.h"
#include "terminal.h"

#include "common/jsontext.h"

enum {
    BOARD_GAP = 3, /* columns between it and what stands beside it */
};

typedef struct {
    GPtrArray *rows; /* a GStrv of the legend's symbols for each */
    const json_t *legend;
    gboolean is_numbered;
    int columns;
    int cell_width;
    int player_x; /* -1 if no symbol is the player */
    int player_y;
} Board;

/* The rows that the whole board takes. */
typedef struct {
    int bare;
    int framed;
    int at_best; /* with the legend, and with air between rows of words */
} BoardHeights;

void board_init(Board *board, const json_t *rules);
void board_clear(Board *board);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Board, board_clear)

/* FALSE, adding nothing, unless every word of the line is in the legend. */
gboolean board_add_row(Board *board, const char *line);

/* For a view whose text has no board: takes a field that is a list of lists of symbols. */
void board_read_state(Board *board, json_t *state);

int board_width(const Board *board);
BoardHeights board_heights(const Board *board, int columns);

/* As much as fits `room`. What is beside the board gives way first, then the frame. */
GPtrArray *board_draw(const Board *board, Size room, gboolean with_legend, Scroll *scroll);
