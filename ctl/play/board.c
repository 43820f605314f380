#include "board.h"

#include "scene.h"

#include "cli/prose.h"

/* Cells */

static int digits_of(int number)
{
    return number < 10 ? 1 : 1 + digits_of(number / 10);
}

static int width_of(const json_t *cell, const char *key)
{
    const char *text = jsontext_get_string(cell, key);

    return text ? prose_width(text) : 0;
}

static const char *symbol_key(const json_t *cell, int tile)
{
    return tile == TILE_BRIEF && json_object_get(cell, "brief") ? "brief" : "symbol";
}

Board board_read(const json_t *part)
{
    const json_t *cells = json_object_get(part, "cells");
    const int columns = (int)jsontext_get_integer(part, "columns");
    const int least = part_has(part, "has_column_numbers") ? digits_of(columns) : 1;
    Board board = {.part = part,
                   .count = {(int)jsontext_get_integer(part, "rows"), columns},
                   .focus = NOWHERE,
                   .symbol_width = MAX((int)jsontext_get_integer(part, "symbol_width"), least),
                   .brief_width = least,
                   .note_width = (int)jsontext_get_integer(part, "note_width")};

    for (int i = 0; i < board.count.row * columns; i++) {
        const json_t *cell = json_array_get(cells, i);

        board.symbol_width = MAX(board.symbol_width, width_of(cell, "symbol"));
        board.brief_width = MAX(board.brief_width, width_of(cell, symbol_key(cell, TILE_BRIEF)));
        board.note_width = MAX(board.note_width, width_of(cell, "note"));
        board.has_moves |= json_object_get(cell, "move") || json_object_get(cell, "other_move");
        if (part_has(cell, "is_focus"))
            board.focus = (Place){i / columns, i % columns};
    }
    return board;
}

const json_t *board_cell(const Board *board, Place square)
{
    if (square.row < 0 || square.column < 0 || square.column >= board->count.column)
        return NULL;
    return json_array_get(json_object_get(board->part, "cells"),
                          square.row * board->count.column + square.column);
}

const char *board_move(const Board *board, Place square)
{
    return jsontext_get_string(board_cell(board, square), "move");
}

Place board_find(const Board *board, const char *move)
{
    for (int i = 0; move && i < board->count.row * board->count.column; i++) {
        const Place square = {i / board->count.column, i % board->count.column};

        if (g_strcmp0(board_move(board, square), move) == 0 ||
            g_strcmp0(jsontext_get_string(board_cell(board, square), "other_move"), move) == 0)
            return square;
    }
    return NOWHERE;
}

/* Sizes */

typedef struct {
    Place start; /* of the first tile, past the numbers */
    Place size;  /* of a tile */
    Place step;  /* from one to the next */
} Grid;

/* A character is about twice as high as it is wide, so a large tile looks square. */
static Grid make_grid(const Board *board, int tile)
{
    const int gap = part_has(board->part, "has_gaps");
    Grid grid = {.size = {MAX(tile, 1), board->symbol_width + 2}};

    if (tile > 1)
        grid.size.column = MAX(2 * tile, MAX(board->symbol_width, board->note_width) + 2) | 1;
    else if (tile < 1)
        grid.size.column = (tile == TILE_BRIEF ? board->brief_width : board->symbol_width) + !gap;
    grid.step = (Place){grid.size.row + (tile > 1 ? gap : 0), grid.size.column + gap};
    grid.start.row = part_has(board->part, "has_column_numbers");
    if (part_has(board->part, "has_row_numbers"))
        grid.start.column = digits_of(board->count.row) + 1;
    else if (tile < 1 && board->has_moves) /* The cursor's left side needs a column. */
        grid.start.column = 1;
    return grid;
}

Place board_measure(const Board *board, int tile)
{
    const Grid grid = make_grid(board, tile);

    return (Place){grid.start.row + (board->count.row - 1) * grid.step.row + grid.size.row,
                   grid.start.column + board->count.column * grid.step.column};
}

void board_fit(const Board *board, int tile, Place room, Place focus, Scroll *scroll)
{
    const Grid grid = make_grid(board, tile);
    const int rows = (room.row - grid.start.row + grid.step.row - grid.size.row) / grid.step.row;
    const int columns = (room.column - grid.start.column) / grid.step.column;

    range_fit(&scroll->down, board->count.row, MAX(rows, 1), focus.row);
    range_fit(&scroll->across, board->count.column, MAX(columns, 1), focus.column);
}

/* Drawing */

static void put_centred(Canvas *canvas, Place place, int width, const char *style, const char *text)
{
    if (text)
        canvas_put(canvas, (Place){place.row, place.column + (width - prose_width(text)) / 2},
                   style, text);
}

static void draw_tile(Canvas *canvas, Place place, Place size, int tile, const json_t *cell)
{
    const char *style = jsontext_get_string(cell, "style");

    canvas->target = cell;
    canvas_fill(canvas, place, size, style);
    canvas->target = NULL;
    place.row += (size.row - 1) / 2;
    put_centred(canvas, place, size.column, style,
                jsontext_get_string(cell, symbol_key(cell, tile)));
    if (tile > 1)
        put_centred(canvas, (Place){place.row + 1, place.column}, size.column, style,
                    jsontext_get_string(cell, "note"));
}

/* It is a bar on each side, so that the tile keeps its colour. A small tile lends no room for it.
 */
static void draw_cursor(Canvas *canvas, Place place, Grid grid, int tile, gboolean is_better)
{
    const char *style = is_better ? BETTER_STYLE : CURSOR_STYLE;
    const int left = place.column - (tile < 1);
    const int right = place.column + (tile < 1 ? grid.step : grid.size).column - 1;

    for (int row = 0; row < grid.size.row; row++) {
        const gboolean is_middle = row == (grid.size.row - 1) / 2;

        canvas_put(canvas, (Place){place.row + row, left}, style,
                   is_better   ? "("
                   : is_middle ? "["
                               : "|");
        canvas_put(canvas, (Place){place.row + row, right}, style,
                   is_better   ? ")"
                   : is_middle ? "]"
                               : "|");
    }
}

static Place locate(Grid grid, int row, int column)
{
    return (Place){grid.start.row + row * grid.step.row,
                   grid.start.column + column * grid.step.column};
}

static void draw_numbers(Canvas *canvas, const Board *board, Grid grid, const Scroll *scroll)
{
    const char *names = jsontext_get_string(board->part, "column_labels");
    g_auto(GStrv) labels = g_strsplit(names ? names : "", " ", -1);

    for (int x = 0; part_has(board->part, "has_column_numbers") && x < scroll->across.count; x++) {
        const guint column = scroll->across.first + x;
        g_autofree char *number = column < g_strv_length(labels)
                                      ? g_strdup(labels[column])
                                      : g_strdup_printf("%u", column + 1);

        put_centred(canvas, (Place){0, locate(grid, 0, x).column}, grid.size.column, "dim", number);
    }
    for (int y = 0; part_has(board->part, "has_row_numbers") && y < scroll->down.count; y++) {
        g_autofree char *number =
            g_strdup_printf("%*d", grid.start.column - 1, scroll->down.first + y + 1);

        canvas_put(canvas, (Place){locate(grid, y, 0).row + (grid.size.row - 1) / 2, 0}, "dim",
                   number);
    }
}

Canvas *board_draw(const Board *board, int tile, const Scroll *scroll, Marks marks)
{
    const Grid grid = make_grid(board, tile);
    Canvas *canvas = canvas_new();
    g_autoptr(Canvas) cursors = canvas_new();

    for (int y = 0; y < scroll->down.count; y++) {
        for (int x = 0; x < scroll->across.count; x++) {
            const Place square = {scroll->down.first + y, scroll->across.first + x};
            const char *move = board_move(board, square);

            draw_tile(canvas, locate(grid, y, x), grid.size, tile, board_cell(board, square));
            if ((square.row == marks.cursor.row && square.column == marks.cursor.column) ||
                (move && g_strcmp0(move, marks.selected) == 0))
                draw_cursor(cursors, locate(grid, y, x), grid, tile, FALSE);
            else if (move && g_strcmp0(move, marks.better) == 0)
                draw_cursor(cursors, locate(grid, y, x), grid, tile, TRUE);
        }
    }
    draw_numbers(canvas, board, grid, scroll);
    canvas_paste(canvas, (Place){0}, cursors);
    canvas->columns = locate(grid, 0, scroll->across.count).column;
    return canvas;
}
