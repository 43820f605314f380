#include "body.h"

#include "panel.h"

enum {
    PANEL_WIDTH = 36, /* that a board leaves beside it, */
    PANEL_ROWS = 8,   /* or else below it */
};

/* The columns that the panel cannot do without. */
static int measure_panel(const Body *body)
{
    int width = 0;

    for (gsize i = 0; i < json_array_size(body->controls->scene->panel);) {
        g_autoptr(Canvas) block = panel_draw_next(body->controls->scene->panel, &i,
                                                  MIN(PANEL_WIDTH, body->width / 2) - body->gutter);

        width = MAX(width, block->columns + body->gutter);
    }
    return width;
}

/* The largest that leaves room for the panel, or else one that scrolls. It does not
 * look at the legend or the small maps, which grow as a match goes on. */
static int choose_tile(const Body *body, int rows)
{
    const Scene *scene = body->controls->scene;
    const Board *board = &body->controls->board;
    g_autoptr(Canvas) picture = panel_draw_page(body->controls->question->page,
                                                body->controls->question->patches, PANEL_WIDTH);
    int beside = MAX(measure_panel(body), MIN(PANEL_WIDTH, body->width / 2));

    if (body->width >= TEXT_WIDTH)
        beside = MAX(beside, picture->columns + body->gutter);
    if (json_array_size(scene->panel) + json_array_size(scene->legend) + picture->rows == 0)
        beside = 0;
    for (int tile = TILE_LARGEST; tile >= TILE_BRIEF; tile--) {
        const Place size = board_measure(board, tile);

        if (size.row <= rows && size.column <= body->width &&
            (size.column <= body->width - beside || size.row <= rows - PANEL_ROWS))
            return tile;
    }
    return board_measure(board, TILE_TIGHT).column <= body->width - beside ? TILE_TIGHT
                                                                           : TILE_BRIEF;
}

/* Where the parts of the panel go, which is beside the board while they fit, and then below it. */
typedef struct {
    Canvas *beside;
    Canvas *below;
    Place room; /* beside */
    int gap;    /* the rows between two parts that are not both single lines */
    int last_rows;
} Shelves;

static gboolean stack(Shelves *shelves, Canvas *shelf, const Canvas *block, Place room)
{
    const int top =
        shelf->rows + (shelf->rows > 0 && MAX(block->rows, shelves->last_rows) > 1) * shelves->gap;

    if (top + block->rows > room.row || block->columns > room.column)
        return FALSE;
    canvas_paste(shelf, (Place){.row = top}, block);
    shelves->last_rows = block->rows;
    return TRUE;
}

/* The picture, the small maps and the legend are left out where they do not fit. */
static void fill_shelves(const Body *body, Shelves *shelves, Place below)
{
    const Scene *scene = body->controls->scene;
    const Question *question = body->controls->question;
    const Place endless = {G_MAXINT, G_MAXINT};
    const gboolean goes_beside = shelves->room.column >= PANEL_WIDTH / 2;

    for (gsize i = 0; i < json_array_size(scene->panel);) {
        gsize same = i;
        g_autoptr(Canvas) narrow = panel_draw_next(scene->panel, &i, shelves->room.column);
        g_autoptr(Canvas) wide = panel_draw_next(scene->panel, &same, below.column);

        if (!goes_beside || !stack(shelves, shelves->beside, narrow, shelves->room))
            stack(shelves, shelves->below, wide, endless);
    }

    Canvas *shelf = goes_beside ? shelves->beside : shelves->below;
    const Place room = goes_beside ? shelves->room : below;
    g_autoptr(Canvas) page = panel_draw_page(question->page, question->patches, room.column);

    if (!stack(shelves, shelf, page, room) && !question->is_picture)
        stack(shelves, shelves->below, page, endless);
    if (!question->page) {
        g_autoptr(Canvas) extras = panel_draw_extras(
            scene->boards, scene->legend,
            (Place){room.row + MIN(body->slack, 0) - shelf->rows - (shelf->rows > 0) * shelves->gap,
                    room.column});

        stack(shelves, shelf, extras, room);
    }
}

/* A board that is too large shows a part of itself, and the panel stays in sight. */
static void add_board(Body *body, int rows)
{
    Controls *controls = body->controls;
    const Board *board = &controls->board;
    const int tile = choose_tile(body, rows);
    const Place whole = board_measure(board, tile);
    const int panel = whole.column > body->width ? measure_panel(body) : 0;
    const int columns = MIN(whole.column, MAX(body->width - panel, body->width / 3));
    const int left = columns + body->gutter;
    g_autoptr(Canvas) beside = canvas_new();
    g_autoptr(Canvas) below = canvas_new();
    Shelves shelves = {.beside = beside,
                       .below = below,
                       .room = {rows, MIN(body->width - left, WIDEST_PANEL)},
                       .gap = body->gap};

    fill_shelves(body, &shelves,
                 (Place){rows - whole.row - body->gap,
                         shelves.room.column >= body->width / 2 ? columns : body->width});

    const char *marked =
        body->controls->question->played ? body->controls->question->played : controls->selected;
    const Place cursor = controls->arrows == ARROWS_POINT ? controls->square : NOWHERE;
    const Place focus = cursor.row >= 0         ? cursor
                        : board->focus.row >= 0 ? board->focus
                                                : board_find(board, marked);
    const int top = body->canvas->rows;
    const int most = top + rows + MAX(body->slack, 0); /* if the headings scroll away */
    const int room = whole.row <= most ? most : MAX(rows - below->rows, rows / 2);

    body->board_width = columns;
    body->focus = top + MIN(whole.row, room) / 2;
    body->board_scroll = controls->scroll;
    board_fit(board, tile, (Place){room, columns}, focus, &body->board_scroll);

    g_autoptr(Canvas) tiles = board_draw(board, tile, &body->board_scroll,
                                         (Marks){cursor, marked, body->controls->question->better});
    const int end = below->columns > left ? MAX(tiles->rows, beside->rows) : tiles->rows;

    canvas_paste(body->canvas, (Place){top, 0}, tiles);
    canvas_paste(body->canvas, (Place){top, left}, beside);
    canvas_paste(body->canvas, (Place){top + end + (whole.row <= rows) * body->gap, 0}, below);
}

void body_draw(Body *body, int rows)
{
    const Scene *scene = body->controls->scene;
    const Question *question = body->controls->question;
    Canvas *canvas = body->canvas;

    panel_add_lines(canvas, scene->headings, NULL, body->width);
    canvas->rows += canvas->rows > 0 ? body->gap : 0;
    if (body->controls->board.part) {
        add_board(body, rows - canvas->rows);
        return;
    }

    const int width = body->page_width;
    if (scene_is_menu(scene)) {
        g_autoptr(Canvas) menu = panel_draw_menu(scene->choices, body->controls->selected,
                                                 MIN(width, TEXT_WIDTH), body->gap, &body->focus);

        canvas_paste(canvas, (Place){0}, menu);
        return;
    }
    for (gsize i = 0; i < json_array_size(scene->panel);) {
        g_autoptr(Canvas) block = panel_draw_next(scene->panel, &i, width);

        canvas_paste(canvas, (Place){.row = canvas->rows}, block);
    }

    g_autoptr(Canvas) page = question->is_picture && !question->view
                                 ? panel_draw_splash(question->page, question->patches,
                                                     (Place){rows + body->slack, width})
                                 : panel_draw_page(question->page, question->patches, width);
    canvas_paste(canvas, (Place){.row = canvas->rows + (canvas->rows > 0) * body->gap}, page);
}
