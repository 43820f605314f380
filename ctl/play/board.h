/* A board of a scene: its cells, the sizes that its tiles can have, and its drawing. */
#pragma once

#include "canvas.h"
#include "scroll.h"

#define NOWHERE ((Place){-1, -1})

#define CURSOR_STYLE "bold on #00ffff"
#define BETTER_STYLE "bold on #5fff5f"

/* From 1 on, a tile's size is its number of rows. The smaller ones are one row high too. */
enum {
    TILE_BRIEF = -1, /* the cell's brief symbol and a space */
    TILE_TIGHT = 0,  /* its symbol and a space */
    TILE_LARGEST = 9,
};

typedef struct {
    const json_t *part; /* NULL for none, which has no cells */
    Place count;        /* of its cells */
    Place focus;        /* or NOWHERE */
    gboolean has_moves;
    int symbol_width; /* these three are the widest */
    int brief_width;
    int note_width;
} Board;

Board board_read(const json_t *part);

/* The cell on a square, or NULL; and that cell's move, or NULL. */
const json_t *board_cell(const Board *board, Place square);
const char *board_move(const Board *board, Place square);

/* The first square whose cell has that move or other move, or NOWHERE. `move` may be NULL. */
Place board_find(const Board *board, const char *move);

/* The size of the whole drawing with such tiles. */
Place board_measure(const Board *board, int tile);

/* Sets `scroll` to as many squares round `focus` as a drawing of the size `room` holds. */
void board_fit(const Board *board, int tile, Place room, Place focus, Scroll *scroll);

/* What stands out on a board. The moves may be NULL. */
typedef struct {
    Place cursor;
    const char *selected; /* The cursor also covers the cells that have this move. */
    const char *better;
} Marks;

/* Draws those squares. */
Canvas *board_draw(const Board *board, int tile, const Scroll *scroll, Marks marks);
