#include "board.h"

#include "cli/legend.h"

#include <string.h>

enum {
    MARGIN = 2,
    GAP = 3,
    FRAME_COLUMNS = 4,
    FRAME_ROWS = 2,
    LEGEND_ROWS = 8, /* before it takes a second column */
    SMALLEST_BOARD = 14,
    WORD_CELL = 7, /* words get cells of at least this width, so that the board holds still */
};

/* The part of a row or a column that is shown. */
typedef struct {
    int first;
    int count;
    int total;
} Span;

typedef struct {
    const GPtrArray *rows;
    const json_t *legend;
    int cell_width;
    Span across;
    Span down;
} Board;

int board_text_width(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);

        if (c == '\033')
            text = strchr(text, 'm');
        else if (!g_unichar_iszerowidth(c))
            width += g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

static void pad_to(GString *line, int column)
{
    for (int width = board_text_width(line->str); width < column; width++)
        g_string_append_c(line, ' ');
}

static Span crop(int total, int room, int focus)
{
    const int count = CLAMP(room, 1, total);

    return (Span){
        .first = CLAMP(focus - count / 2, 0, total - count), .count = count, .total = total};
}

static void fit(Board *board, Size room)
{
    int columns = 0;
    int player_x = 0;
    int player_y = 0;

    for (int y = 0; y < (int)board->rows->len; y++) {
        char **row = board->rows->pdata[y];

        for (int x = 0; row[x]; x++) {
            columns = MAX(columns, x + 1);
            board->cell_width = MAX(board->cell_width, board_text_width(row[x]));
            if (json_is_true(json_object_get(legend_find(board->legend, row[x]), "is_player"))) {
                player_x = x;
                player_y = y;
            }
        }
    }
    if (board->cell_width > 1)
        board->cell_width = MAX(board->cell_width, WORD_CELL);
    board->across =
        crop(columns, (room.columns - FRAME_COLUMNS + 1) / (board->cell_width + 1), player_x);
    board->down = crop((int)board->rows->len, room.rows - FRAME_ROWS, player_y);
}

static gboolean hides_start(Span span)
{
    return span.first > 0;
}

static gboolean hides_end(Span span)
{
    return span.first + span.count < span.total;
}

/* A dotted side of the frame has more of the board beyond it. */
static GString *draw_edge(const Board *board, gboolean is_cropped)
{
    const int inside = board->across.count * (board->cell_width + 1) + 1;
    g_autofree char *edge = g_strnfill(inside + 2, is_cropped ? '.' : '-');
    GString *line = g_string_new(NULL);

    edge[0] = edge[inside + 1] = '+';
    pad_to(line, MARGIN);
    legend_append_styled(line, "dim", edge);
    return line;
}

/* With no `row`, an empty one. */
static GString *draw_row(const Board *board, char **row)
{
    const int length = row ? (int)g_strv_length(row) : 0;
    GString *line = g_string_new(NULL);

    pad_to(line, MARGIN);
    legend_append_styled(line, "dim", hides_start(board->across) ? ":" : "|");
    for (int i = 0; i < board->across.count; i++) {
        const char *word =
            row && board->across.first + i < length ? row[board->across.first + i] : "";
        const int spare = board->cell_width - board_text_width(word);

        g_string_append_printf(line, "%*s", 1 + spare / 2, "");
        legend_append_styled(line, jsontext_get_string(legend_find(board->legend, word), "style"),
                             word);
        g_string_append_printf(line, "%*s", spare - spare / 2, "");
    }
    legend_append_styled(line, "dim", hides_end(board->across) ? " :" : " |");
    return line;
}

static void draw_frame(const Board *board, int room, GPtrArray *lines)
{
    const gboolean is_airy =
        board->cell_width > 1 && 2 * board->down.count - 1 + FRAME_ROWS <= room;

    g_ptr_array_add(lines, draw_edge(board, hides_start(board->down)));
    for (int i = 0; i < board->down.count; i++) {
        if (is_airy && i > 0)
            g_ptr_array_add(lines, draw_row(board, NULL));
        g_ptr_array_add(lines, draw_row(board, board->rows->pdata[board->down.first + i]));
    }
    g_ptr_array_add(lines, draw_edge(board, hides_end(board->down)));
}

static int widest(const json_t *legend, const char *key)
{
    int width = 0;

    for (gsize i = 0; i < json_array_size(legend); i++)
        width = MAX(width, board_text_width(jsontext_get_string(json_array_get(legend, i), key)));
    return width;
}

static int entry_width(const json_t *legend)
{
    return GAP + widest(legend, "symbol") + 1 + widest(legend, "meaning");
}

static void draw_legend(const json_t *legend, int per_column, GPtrArray *lines)
{
    const int left = board_text_width(((GString *)lines->pdata[0])->str) + GAP;

    for (int i = 0; i < (int)json_array_size(legend); i++) {
        const json_t *entry = json_array_get(legend, i);
        const int column = left + i / per_column * entry_width(legend);

        if (i % per_column == (int)lines->len)
            g_ptr_array_add(lines, g_string_new(NULL));

        GString *line = lines->pdata[i % per_column];
        pad_to(line, column);
        legend_append_styled(line, jsontext_get_string(entry, "style"),
                             jsontext_get_string(entry, "symbol"));
        pad_to(line, column + widest(legend, "symbol") + 1);
        legend_append_styled(line, NULL, jsontext_get_string(entry, "meaning"));
    }
}

void board_draw(GPtrArray *lines, const GPtrArray *rows, const json_t *legend, Size room)
{
    const int per_column = CLAMP(room.rows, 1, LEGEND_ROWS);
    const int legend_width =
        ((int)json_array_size(legend) + per_column - 1) / per_column * entry_width(legend);
    const gboolean has_legend = room.columns - MARGIN - legend_width >= SMALLEST_BOARD;
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    Board board = {.rows = rows, .legend = legend};

    room.columns -= MARGIN + (has_legend ? legend_width : 0);
    fit(&board, room);
    draw_frame(&board, room.rows, drawn);
    if (has_legend)
        draw_legend(legend, per_column, drawn);
    for (guint i = 0; i < drawn->len; i++)
        g_ptr_array_add(lines, g_string_free(drawn->pdata[i], FALSE));
}
