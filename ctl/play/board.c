#include "board.h"

#include "cli/fields.h"
#include "cli/legend.h"
#include "cli/prose.h"
#include "common/text.h"

enum {
    WORD_CELL = 7, /* words get cells of at least this width, so that the board holds still */
    LEGEND_GAP = 3,
};

/* Reading */

/* FALSE, adding nothing, unless every word of the line is in the legend. */
static gboolean add_row(Board *board, const char *line)
{
    GStrv row = legend_split_row(board->legend, line);

    if (!row)
        return FALSE;
    for (int x = 0; row[x]; x++) {
        const int width = prose_width(row[x]);

        board->columns = MAX(board->columns, x + 1);
        board->cell_width = MAX(board->cell_width, width > 1 ? MAX(width, WORD_CELL) : 1);
        if (json_is_true(json_object_get(legend_find(board->legend, row[x]), "is_player")))
            board->player = (Place){(int)board->rows->len, x};
    }
    g_ptr_array_add(board->rows, row);
    return TRUE;
}

static void read_text(Board *board, const json_t *view)
{
    g_autofree char *text = g_strchomp(g_strdup(jsontext_get_string(view, "text")));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const guint count = g_strv_length(lines);

    for (guint i = json_array_size(json_object_get(view, "messages")); i < count; i++) {
        GString *figures = board->rows->len > 0 ? board->below : board->above;

        if (add_row(board, lines[i]))
            continue;
        if (i + 1 == count)
            board->question = g_strdup(lines[i]);
        else if (figures->len > 0 || *lines[i])
            text_append_line(figures, lines[i]);
    }
}

static gboolean add_listed_row(Board *board, const json_t *cells)
{
    g_autoptr(GString) line = g_string_new(NULL);

    for (gsize i = 0; i < json_array_size(cells); i++) {
        const char *cell = json_string_value(json_array_get(cells, i));

        if (!cell)
            return FALSE;
        g_string_append_printf(line, "%s ", cell);
    }
    return add_row(board, line->str);
}

/* From the first field that is a list of lists of symbols. */
static void read_state(Board *board, json_t *state)
{
    board->is_from_state = TRUE;
    for (void *field = json_object_iter(state); field && board->rows->len == 0;
         field = json_object_iter_next(state, field)) {
        const json_t *rows = json_object_iter_value(field);

        for (gsize i = 0; i < json_array_size(rows); i++)
            if (!add_listed_row(board, json_array_get(rows, i)))
                break;
    }
}

Board *board_new(const json_t *rules, const json_t *view)
{
    Board *board = g_new(Board, 1);

    *board = (Board){.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                     .legend = json_object_get(rules, "legend"),
                     .is_numbered = json_is_true(json_object_get(rules, "has_coordinates")),
                     .player = NOWHERE,
                     .above = g_string_new(NULL),
                     .below = g_string_new(NULL)};
    if (view)
        read_text(board, view);
    if (board->rows->len == 0 && !view_is_playing(view))
        read_state(board, json_object_get(view, "state"));
    return board;
}

void board_free(Board *board)
{
    g_ptr_array_unref(board->rows);
    g_string_free(board->above, TRUE);
    g_string_free(board->below, TRUE);
    g_free(board->question);
    g_free(board);
}

Place board_find_square(const Board *board, const char *move)
{
    char *rest = NULL;

    if (!move || !board->is_numbered)
        return NOWHERE;

    const gint64 row = g_ascii_strtoll(move, &rest, 10);
    const gint64 column = g_ascii_strtoll(rest + (*rest == ','), &rest, 10);
    if (*rest || row < 1 || row > board->rows->len || column < 1 || column > board->columns)
        return NOWHERE;
    return (Place){(int)row - 1, (int)column - 1};
}

/* Drawing */

static int digits_of(int number)
{
    return number < 10 ? 1 : 1 + digits_of(number / 10);
}

static int cell_width(const Board *board)
{
    return MAX(board->cell_width, board->is_numbered ? digits_of(board->columns) : 0);
}

/* In a frame, rows of words have air between them. */
Place board_locate(const Board *board, gboolean is_framed, Place square)
{
    const int top = (board->is_numbered ? 1 : 0) + (is_framed ? 1 : 0);
    const int left =
        (board->is_numbered ? digits_of((int)board->rows->len) + 1 : 0) + (is_framed ? 2 : 0);

    return (Place){top + square.row * (is_framed && board->cell_width > 1 ? 2 : 1),
                   left + square.column * (cell_width(board) + 1)};
}

static void put_cell(Canvas *canvas, const Board *board, Place cell, const char *style,
                     const char *word)
{
    cell.column += (cell_width(board) - prose_width(word)) / 2;
    canvas_put(canvas, cell, style, word);
}

static void draw_numbers(Canvas *canvas, const Board *board, gboolean is_framed)
{
    for (int x = 0; x < board->columns; x++) {
        g_autofree char *number = g_strdup_printf("%d", x + 1);

        put_cell(canvas, board, (Place){0, board_locate(board, is_framed, (Place){0, x}).column},
                 "bold", number);
    }
    for (int y = 0; y < (int)board->rows->len; y++) {
        g_autofree char *number = g_strdup_printf("%*d", digits_of((int)board->rows->len), y + 1);

        canvas_put(canvas, (Place){board_locate(board, is_framed, (Place){y, 0}).row, 0}, "bold",
                   number);
    }
}

static void draw_frame(Canvas *canvas, const Board *board)
{
    const Place first = board_locate(board, TRUE, (Place){0, 0});
    const Place end = board_locate(board, TRUE, (Place){(int)board->rows->len - 1, board->columns});
    const int left = first.column - 2;
    g_autofree char *edge = g_strnfill(end.column - left + 1, '-');

    edge[0] = edge[end.column - left] = '+';
    canvas_put(canvas, (Place){first.row - 1, left}, "dim", edge);
    canvas_put(canvas, (Place){end.row + 1, left}, "dim", edge);
    for (int y = first.row; y <= end.row; y++) {
        canvas_put(canvas, (Place){y, left}, "dim", "|");
        canvas_put(canvas, (Place){y, end.column}, "dim", "|");
    }
}

static void draw_mark(Canvas *canvas, const Board *board, Place cell, const char *word)
{
    g_autofree char *brackets = g_strdup_printf("[%*s]", cell_width(board), "");

    canvas_put(canvas, (Place){cell.row, cell.column - 1}, "bold reverse", brackets);
    put_cell(canvas, board, cell, "bold reverse", word);
}

Canvas *board_draw(const Board *board, gboolean is_framed, Place marked)
{
    Canvas *canvas = canvas_new();

    for (int y = 0; y < (int)board->rows->len; y++) {
        char **row = board->rows->pdata[y];

        for (int x = 0; row[x]; x++) {
            const Place cell = board_locate(board, is_framed, (Place){y, x});

            if (y == marked.row && x == marked.column)
                draw_mark(canvas, board, cell, row[x]);
            else
                put_cell(canvas, board, cell,
                         jsontext_get_string(legend_find(board->legend, row[x]), "style"), row[x]);
        }
    }
    if (board->is_numbered)
        draw_numbers(canvas, board, is_framed);
    if (is_framed)
        draw_frame(canvas, board);
    return canvas;
}

Canvas *board_draw_legend(const Board *board, int rows)
{
    const int count = (int)json_array_size(board->legend);
    Canvas *canvas = canvas_new();
    int symbols = 0;
    int left = 0;

    for (int i = 0; i < count; i++)
        symbols = MAX(symbols,
                      prose_width(jsontext_get_string(json_array_get(board->legend, i), "symbol")));
    for (int i = 0; i < count; i++) {
        const json_t *entry = json_array_get(board->legend, i);

        if (i > 0 && i % rows == 0)
            left = canvas->columns + LEGEND_GAP;
        canvas_put(canvas, (Place){i % rows, left}, jsontext_get_string(entry, "style"),
                   jsontext_get_string(entry, "symbol"));
        canvas_put(canvas, (Place){i % rows, left + symbols + 1}, NULL,
                   jsontext_get_string(entry, "meaning"));
    }
    return canvas;
}
