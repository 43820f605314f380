/* Draws a board from its rows of symbols and the game's legend. */
#include "board.h"

#include "lines.h"

#include "cli/legend.h"

enum {
    FRAME_COLUMNS = 4,
    FRAME_ROWS = 2,
    FEWEST_FRAMED = 3, /* rows of a cropped board; below that, the frame's rows go to the board */
    LEGEND_ROWS = 8,   /* before it takes a second column */
    WORD_CELL = 7,     /* words get cells of at least this width, so that the board holds still */
};

void board_init(Board *board, const json_t *rules)
{
    *board = (Board){.rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
                     .legend = json_object_get(rules, "legend"),
                     .is_numbered = json_is_true(json_object_get(rules, "has_coordinates")),
                     .player_x = -1};
}

void board_clear(Board *board)
{
    g_ptr_array_unref(board->rows);
}

gboolean board_add_row(Board *board, const char *line)
{
    GStrv row = legend_split_row(board->legend, line);

    if (!row)
        return FALSE;
    for (int x = 0; row[x]; x++) {
        const int width = line_width(row[x]);

        board->columns = MAX(board->columns, x + 1);
        board->cell_width = MAX(board->cell_width, width > 1 ? MAX(width, WORD_CELL) : 1);
        if (json_is_true(json_object_get(legend_find(board->legend, row[x]), "is_player"))) {
            board->player_x = x;
            board->player_y = (int)board->rows->len;
        }
    }
    g_ptr_array_add(board->rows, row);
    return TRUE;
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
    return board_add_row(board, line->str);
}

void board_read_state(Board *board, json_t *state)
{
    for (void *field = json_object_iter(state); field && board->rows->len == 0;
         field = json_object_iter_next(state, field)) {
        const json_t *rows = json_object_iter_value(field);

        for (gsize i = 0; i < json_array_size(rows); i++)
            if (!add_listed_row(board, json_array_get(rows, i)))
                break;
    }
}

/* Sizes */

static int digits_of(int number)
{
    return number < 10 ? 1 : 1 + digits_of(number / 10);
}

static int number_width(const Board *board)
{
    return board->is_numbered ? digits_of((int)board->rows->len) + 1 : 0;
}

static int cell_width(const Board *board)
{
    return MAX(board->cell_width, board->is_numbered ? digits_of(board->columns) : 0);
}

int board_width(const Board *board)
{
    return number_width(board) + FRAME_COLUMNS + board->columns * (cell_width(board) + 1) - 1;
}

static int airy_height(const Board *board)
{
    const int rows = (int)board->rows->len;

    return (board->is_numbered ? 1 : 0) + FRAME_ROWS +
           (board->cell_width > 1 ? 2 * rows - 1 : rows);
}

static int widest(const json_t *legend, const char *key)
{
    int width = 0;

    for (gsize i = 0; i < json_array_size(legend); i++)
        width = MAX(width, line_width(jsontext_get_string(json_array_get(legend, i), key)));
    return width;
}

static int entry_width(const json_t *legend)
{
    return BOARD_GAP + widest(legend, "symbol") + 1 + widest(legend, "meaning");
}

static int divide_up(int dividend, int divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* The rows that the legend needs in `room`, or 0 if it does not fit. It takes no column from a
 * board that would otherwise be whole, and at most half from any other. */
static int legend_height(const Board *board, Size room)
{
    const int entries = (int)json_array_size(board->legend);
    const int spare =
        board_width(board) <= room.columns ? room.columns - board_width(board) : room.columns / 2;
    const int most_columns = spare / entry_width(board->legend);

    if (most_columns == 0 || divide_up(entries, most_columns) > room.rows)
        return 0;
    return divide_up(entries, MIN(most_columns, divide_up(entries, MIN(room.rows, LEGEND_ROWS))));
}

BoardHeights board_heights(const Board *board, int columns)
{
    const int bare = (int)board->rows->len + (board->is_numbered ? 1 : 0);
    const int legend = legend_height(board, (Size){.columns = columns, .rows = G_MAXINT});

    return (BoardHeights){
        .bare = bare, .framed = bare + FRAME_ROWS, .at_best = MAX(airy_height(board), legend)};
}

/* Drawing */

static void append_cell(GString *line, const Board *board, const char *style, const char *word)
{
    const int spare = cell_width(board) - line_width(word);

    g_string_append_printf(line, "%*s", 1 + spare / 2, "");
    legend_append_styled(line, style, word);
    g_string_append_printf(line, "%*s", spare - spare / 2, "");
}

static char *draw_numbers(const Board *board, Span across)
{
    GString *line = g_string_new(NULL);

    line_pad(line, number_width(board) + 1);
    for (int x = across.first; x < across.first + across.count; x++) {
        g_autofree char *number = g_strdup_printf("%d", x + 1);

        append_cell(line, board, "bold", number);
    }
    return g_string_free(line, FALSE);
}

/* A dotted side of the frame has more of the board beyond it. */
static char *draw_edge(const Board *board, Span across, gboolean is_cropped)
{
    const int inside = across.count * (cell_width(board) + 1) + 1;
    g_autofree char *edge = g_strnfill(inside + 2, is_cropped ? '.' : '-');
    GString *line = g_string_new(NULL);

    edge[0] = edge[inside + 1] = '+';
    line_pad(line, number_width(board));
    legend_append_styled(line, "dim", edge);
    return g_string_free(line, FALSE);
}

/* With `y` below 0, an empty one. */
static char *draw_row(const Board *board, Span across, int y)
{
    char **row = y >= 0 ? board->rows->pdata[y] : NULL;
    const int length = row ? (int)g_strv_length(row) : 0;
    GString *line = g_string_new(NULL);

    if (row && board->is_numbered) {
        g_autofree char *number = g_strdup_printf("%*d", number_width(board) - 1, y + 1);

        legend_append_styled(line, "bold", number);
    }
    line_pad(line, number_width(board));
    legend_append_styled(line, "dim", span_hides_start(across) ? ":" : "|");
    for (int x = across.first; x < across.first + across.count; x++) {
        const char *word = row && x < length ? row[x] : "";

        append_cell(line, board, jsontext_get_string(legend_find(board->legend, word), "style"),
                    word);
    }
    legend_append_styled(line, "dim", span_hides_end(across) ? " :" : " |");
    return g_string_free(line, FALSE);
}

static GPtrArray *draw_grid(const Board *board, Size room, Scroll *scroll)
{
    const int total = (int)board->rows->len;
    const gboolean has_numbers = board->is_numbered && room.rows > 1 && room.rows != total;
    const int rows = room.rows - (has_numbers ? 1 : 0);
    const gboolean is_framed = rows - FRAME_ROWS >= (rows >= total ? total : FEWEST_FRAMED);
    const gboolean is_airy = board->cell_width > 1 && airy_height(board) <= room.rows;
    const int inside = room.columns - number_width(board) - FRAME_COLUMNS + 1;
    GPtrArray *lines = lines_new();

    scroll->follows_player = board->player_x >= 0;
    span_fit(&scroll->across, board->columns, inside / (cell_width(board) + 1), board->player_x);
    span_fit(&scroll->down, total, rows - (is_framed ? FRAME_ROWS : 0), board->player_y);
    if (has_numbers)
        g_ptr_array_add(lines, draw_numbers(board, scroll->across));
    if (is_framed)
        g_ptr_array_add(lines, draw_edge(board, scroll->across, span_hides_start(scroll->down)));
    for (int i = 0; i < scroll->down.count; i++) {
        if (is_airy && i > 0)
            g_ptr_array_add(lines, draw_row(board, scroll->across, -1));
        g_ptr_array_add(lines, draw_row(board, scroll->across, scroll->down.first + i));
    }
    if (is_framed)
        g_ptr_array_add(lines, draw_edge(board, scroll->across, span_hides_end(scroll->down)));
    return lines;
}

/* It stands level with the frame, if there is room to leave the row of numbers free. */
static void draw_legend(const Board *board, int height, int room, GPtrArray *lines)
{
    const json_t *legend = board->legend;
    const int entries = (int)json_array_size(legend);
    int left = lines_widest(lines) + BOARD_GAP;

    for (int first = 0; first < entries; first += height, left += entry_width(legend)) {
        g_autoptr(GPtrArray) column = lines_new();

        if (board->is_numbered && height < room)
            lines_add(column, NULL, "");
        for (int i = first; i < MIN(first + height, entries); i++) {
            const json_t *entry = json_array_get(legend, i);
            GString *line = g_string_new(NULL);

            legend_append_styled(line, jsontext_get_string(entry, "style"),
                                 jsontext_get_string(entry, "symbol"));
            line_pad(line, widest(legend, "symbol") + 1);
            legend_append_styled(line, NULL, jsontext_get_string(entry, "meaning"));
            g_ptr_array_add(column, g_string_free(line, FALSE));
        }
        lines_put_beside(lines, left, column);
    }
}

GPtrArray *board_draw(const Board *board, Size room, gboolean with_legend, Scroll *scroll)
{
    const int height = with_legend ? legend_height(board, room) : 0;

    if (height == 0)
        return draw_grid(board, room, scroll);
    room.columns -=
        divide_up((int)json_array_size(board->legend), height) * entry_width(board->legend);

    GPtrArray *lines = draw_grid(board, room, scroll);
    draw_legend(board, height, room.rows, lines);
    return lines;
}
