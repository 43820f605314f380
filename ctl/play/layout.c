#include "layout.h"

#include "wrap.h"

#include "cli/fields.h"
#include "cli/prose.h"
#include "common/text.h"

enum {
    MARGIN = 2,
    NARROW = 50,     /* a window of fewer columns has a margin of one */
    LOW = 16,        /* and one of fewer rows says less at the end */
    GAP = 3,         /* between the board and what stands beside it */
    BAR_ROWS = 2,    /* the title and the keys */
    BODY_GAPS = 2,   /* above it and below it */
    LEGEND_ROWS = 8, /* before it takes a second column */
    NEWS_ROWS = 2,   /* kept free, so that the question stays where it is */
    LEAST_BODY = 2,  /* with fewer rows left for the body, the news scrolls with it */
};

/* The first of these at which the question fits the window is used, or else the last. */
typedef enum {
    AIRY,
    FRAMED, /* with no empty lines between the parts */
    BARE,   /* and with no frame round the board */
} Spacing;

typedef struct {
    const Question *asked;
    const Board *board;
    const Controls *controls;
    Spacing spacing;
    int width; /* between the margins */
    Canvas *body;
    Canvas *news;
    Canvas *question;
    Place board_start; /* these three are in the body */
    Place board_size;
    Place square; /* of the player or the cursor */
    Place cursor; /* the terminal's, in the question */
} Layout;

static void add_gap(const Layout *layout, Canvas *canvas)
{
    canvas->rows += layout->spacing == AIRY && canvas->rows > 0;
}

static void add_sentences(const Layout *layout, Canvas *canvas, const char *style, const char *text)
{
    g_autofree char *lines = wrap_sentences(text, layout->width);

    canvas_add(canvas, style, lines);
}

static void add_figures(const Layout *layout, Canvas *canvas, const char *text)
{
    g_autofree char *turned = layout->spacing == BARE ? wrap_turn_table(text, layout->width) : NULL;
    g_autofree char *lines = wrap_figures(turned ? turned : text, layout->width);

    canvas_add(canvas, NULL, lines);
}

/* The body */

static Canvas *draw_page(const Layout *layout, int width)
{
    g_autofree char *wrapped = wrap_page(layout->asked->page, width);
    g_autoptr(GString) lines = g_string_new(wrapped);
    Canvas *canvas = canvas_new();

    if (layout->spacing == BARE && layout->asked->style)
        g_string_replace(lines, "\n\n", "\n", 0);
    canvas_add(canvas, layout->asked->style, lines->str);
    return canvas;
}

static void add_page(Layout *layout)
{
    g_autoptr(Canvas) page = draw_page(layout, layout->width);

    canvas_paste(layout->body, (Place){.row = layout->body->rows}, page);
}

/* Beside the board goes the picture if there is room, or else the legend if there is. */
static void add_board(Layout *layout)
{
    const Question *asked = layout->asked;
    const Board *board = layout->board;
    const gboolean is_framed = layout->spacing != BARE;
    const Place marked =
        board_find_square(board, asked->played ? asked->played : layout->controls->selected);
    const gboolean follows_player = board->player.row >= 0 && marked.row < 0;
    g_autoptr(Canvas) grid = board_draw(board, is_framed, marked);
    const int left = grid->columns + GAP;
    g_autoptr(Canvas) picture = draw_page(layout, layout->width - left);
    g_autoptr(Canvas) legend =
        board_draw_legend(board, is_framed ? LEGEND_ROWS : CLAMP(grid->rows, 1, LEGEND_ROWS));
    const gboolean is_beside = asked->page && left + picture->columns <= layout->width;

    if (!is_beside && asked->page) {
        add_page(layout);
        if (asked->is_review) /* its page is the whole map, which says more than the board */
            return;
        add_gap(layout, layout->body);
    }
    layout->board_start = (Place){.row = layout->body->rows};
    layout->board_size = (Place){grid->rows, grid->columns};
    layout->square =
        board_locate(board, is_framed, follows_player ? board->player : layout->controls->square);
    layout->square.row += layout->board_start.row;
    canvas_paste(layout->body, layout->board_start, grid);
    if (is_beside)
        canvas_paste(layout->body, (Place){layout->board_start.row, left}, picture);
    else if (left + legend->columns <= layout->width)
        canvas_paste(layout->body,
                     (Place){layout->board_start.row + (is_framed && board->is_numbered), left},
                     legend);
}

static void compose_body(Layout *layout)
{
    const gboolean has_board = layout->board->rows->len > 0;

    if (!has_board)
        add_page(layout);
    if (layout->board->above->len > 0)
        add_gap(layout, layout->body);
    add_figures(layout, layout->body, layout->board->above->str);
    if (has_board) {
        add_gap(layout, layout->body);
        add_board(layout);
    }
}

/* The news */

/* A notice takes the place of messages that have been read. In a low window, an end has only the
 * game's last sentence, which leaves room for the board. */
static void add_messages(Layout *layout)
{
    const Question *asked = layout->asked;
    const json_t *messages = json_object_get(asked->view, "messages");
    const gsize count = json_array_size(messages);
    gsize first = 0;

    if (asked->is_review || (asked->notice && asked->is_repeat) || count == 0)
        return;
    if (!view_is_playing(asked->view) && LINES < LOW)
        first = layout->board->question ? count : count - 1;
    for (gsize i = first; i < count; i++)
        add_sentences(layout, layout->news, NULL, json_string_value(json_array_get(messages, i)));
}

static void compose_news(Layout *layout)
{
    const Question *asked = layout->asked;
    const char *completions = layout->controls->completions;
    const gboolean is_playing = view_is_playing(asked->view);
    Canvas *news = layout->news;

    add_figures(layout, news, layout->board->below->str);
    add_gap(layout, news);

    const int least_rows = news->rows + (is_playing && layout->spacing != BARE ? NEWS_ROWS : 0);
    add_messages(layout);
    if (!is_playing)
        add_sentences(layout, news, "bold", layout->board->question);
    add_sentences(layout, news, NULL, asked->summary);
    add_sentences(layout, news, "bold magenta", completions ? completions : asked->notice);
    news->rows = MAX(news->rows, least_rows);
}

/* The question */

/* The moves that no arrow makes, as far as one line holds them. */
static void add_other_moves(Layout *layout)
{
    const json_t *moves = layout->asked->choices;
    g_autoptr(GString) line = g_string_new(NULL);

    for (gsize i = 0; i < json_array_size(moves); i++) {
        const char *move = json_string_value(json_array_get(moves, i));

        if (!controls_reach(layout->controls, layout->board, move))
            text_append_escaped(g_string_append(line, line->len > 0 ? ", " : "You can type: "),
                                move, "");
    }
    prose_crop(line, MAX(layout->width, NARROW / 2));
    canvas_add(layout->question, "dim", line->str);
}

/* Moves `place` on, and to the next row if there is no room. */
static void put_choice(Layout *layout, Place *place, int indent, const char *choice)
{
    const gboolean is_selected = g_strcmp0(choice, layout->controls->selected) == 0;
    g_autofree char *escaped = text_escaped(choice);
    g_autofree char *item = g_strdup_printf(is_selected ? "[%s]" : " %s ", escaped);

    if (place->column > indent && place->column + prose_width(item) > layout->width)
        *place = (Place){place->row + 1, indent};
    if (is_selected)
        layout->cursor = (Place){place->row, place->column + 1};
    place->column = canvas_put(layout->question, *place, is_selected ? "bold reverse" : NULL, item);
}

static char *show_breaks(const char *typed, gsize length)
{
    GString *shown = g_string_new_len(typed, (gssize)length);

    g_string_replace(shown, "\n", " / ", 0);
    return g_string_free(shown, FALSE);
}

/* It moves left to keep the cursor in the window. */
static void put_typed(Layout *layout, Place place)
{
    const Editor *editor = &layout->controls->editor;
    g_autofree char *typed = show_breaks(editor->line->str, editor->line->len);
    g_autofree char *before = show_breaks(editor->line->str, editor->cursor);
    const char *start = typed;
    int width = prose_width(before);

    for (; width > 0 && place.column + width > layout->width; start = g_utf8_next_char(start))
        width -= prose_width_at(start);

    g_autofree char *shown =
        g_utf8_substring(start, 0, MIN(g_utf8_strlen(start, -1), 2L * layout->width));
    canvas_put(layout->question, place, NULL, shown);
    layout->cursor = (Place){place.row, place.column + width};
}

/* The last line is what Enter will answer: what is typed, or else what is selected. */
static void compose_question(Layout *layout)
{
    const Question *asked = layout->asked;
    const Controls *controls = layout->controls;
    Canvas *question = layout->question;

    if (view_is_playing(asked->view) && !asked->is_review) {
        add_sentences(layout, question, "bold", layout->board->question);
        add_other_moves(layout);
    }
    add_sentences(layout, question, "bold", asked->prompt);

    Place place = {.row = question->rows};
    const int indent = canvas_put(question, place, "bold", controls->has_colon ? ": " : "> ");
    place.column = indent;
    if (controls_are_typing(controls) || !controls->selected)
        put_typed(layout, place);
    else if (controls->arrows != ARROWS_CHOOSE)
        put_choice(layout, &place, indent, controls->selected);
    else
        for (gsize i = 0; i < json_array_size(asked->choices); i++)
            put_choice(layout, &place, indent,
                       json_string_value(json_array_get(asked->choices, i)));
}

/* The bars */

static Canvas *draw_title(const Question *asked, int margin)
{
    const char *title = jsontext_get_string(asked->rules, "title");
    g_autofree char *blank = g_strnfill(COLS, ' ');
    g_autoptr(GString) standing = g_string_new(NULL);
    Canvas *bar = canvas_new();

    canvas_put(bar, (Place){0}, "reverse", blank);

    const int end = canvas_put(bar, (Place){0, margin}, "reverse", title ? title : "gamed");
    if (asked->view)
        template_fill(standing, "{match}, turn {turn}", asked->view, NULL);
    if (asked->view && end + 1 + prose_width(standing->str) + margin > COLS)
        template_fill(g_string_truncate(standing, 0), "turn {turn}", asked->view, NULL);
    canvas_put(bar, (Place){0, MAX(COLS - margin - prose_width(standing->str), end + 1)}, "reverse",
               standing->str);
    return bar;
}

/* A key that does not fit is left out whole. */
static Canvas *draw_keys(const Layout *layout)
{
    g_auto(GStrv) keys = controls_list_keys(layout->controls, layout->asked);
    Canvas *bar = canvas_new();
    int column = 0;

    for (char **key = keys; *key; key += 2) {
        if (column + prose_width(key[0]) + 1 + prose_width(key[1]) > layout->width + 1)
            continue;
        column = canvas_put(bar, (Place){0, column}, "bold", key[0]);
        column = canvas_put(bar, (Place){0, column + 1}, "dim", key[1]) + 2;
    }
    return bar;
}

/* The whole */

static void layout_clear(Layout *layout)
{
    g_clear_pointer(&layout->body, canvas_free);
    g_clear_pointer(&layout->news, canvas_free);
    g_clear_pointer(&layout->question, canvas_free);
}

/* The rows that the window has for the body. */
static int room_for_body(const Layout *layout)
{
    return LINES - BAR_ROWS - (layout->spacing == AIRY ? BODY_GAPS : 0) - layout->news->rows -
           layout->question->rows;
}

/* Returns whether it fits the window. */
static gboolean compose(Layout *layout, Spacing spacing)
{
    layout_clear(layout);
    layout->spacing = spacing;
    layout->body = canvas_new();
    layout->news = canvas_new();
    layout->question = canvas_new();
    compose_body(layout);
    compose_news(layout);
    add_gap(layout, layout->news);
    compose_question(layout);
    return layout->body->rows <= room_for_body(layout) &&
           layout->board_size.column <= layout->width;
}

/* A board is kept whole if it can be. A text begins at its top, and a picture at its end. */
static void fit_scroll(Layout *layout, Scroll *scroll)
{
    const gboolean has_board = layout->board_size.row > 0;
    const gboolean is_whole = (int)layout->board->rows->len <= room_for_body(layout);
    int focus = layout->asked->style ? layout->body->rows : 0;

    if (has_board)
        focus =
            is_whole ? layout->board_start.row + layout->board_size.row / 2 : layout->square.row;
    if (room_for_body(layout) < MIN(LEAST_BODY, layout->body->rows)) {
        canvas_paste(layout->body, (Place){.row = layout->body->rows}, layout->news);
        layout->news->rows = 0;
        focus = layout->body->rows;
    }
    range_fit(&scroll->down, layout->body->rows, room_for_body(layout), focus);
    range_fit(&scroll->across, layout->body->columns, layout->width,
              layout->board_size.column > layout->width ? layout->square.column : 0);
    scroll->stays = view_is_playing(layout->asked->view) && layout->board->player.row < 0 &&
                    (!has_board || !is_whole);
}

/* In the margins, beside a body that goes on that way. */
static void mark_edges(const Scroll *scroll, int top)
{
    const int middle = top + scroll->down.count / 2;

    if (scroll->across.first > 0)
        mvaddch(middle, 0, '<' | A_REVERSE);
    if (range_hides_end(scroll->across))
        mvaddch(middle, COLS - 1, '>' | A_REVERSE);
    if (scroll->down.first > 0)
        mvaddch(top, COLS - 1, '^' | A_REVERSE);
    if (range_hides_end(scroll->down))
        mvaddch(top + scroll->down.count - 1, COLS - 1, 'v' | A_REVERSE);
}

static void show(const Canvas *canvas, Place place, gboolean in_color)
{
    canvas_show(canvas, (Place){0}, (Place){canvas->rows, COLS}, place, in_color);
}

/* The cursor is hidden meanwhile, so that it is not seen to jump about. */
void layout_draw(const Question *asked, const Board *board, Controls *controls, gboolean in_color)
{
    const int margin = COLS < NARROW ? 1 : MARGIN;
    const Scroll *scroll = &controls->scroll;
    Layout layout = {
        .asked = asked, .board = board, .controls = controls, .width = MAX(COLS - 2 * margin, 1)};

    /* A large board is costly to compose, and is known not to fit. A page may take its place. */
    const gboolean is_too_tall = (int)board->rows->len >= LINES && !asked->page;
    for (Spacing spacing = is_too_tall ? BARE : AIRY; !compose(&layout, spacing) && spacing < BARE;)
        spacing++;
    fit_scroll(&layout, &controls->scroll);

    const int gap = layout.spacing == AIRY ? 1 : 0;
    const int news_top = 1 + gap + scroll->down.count + gap;
    const int question_top = news_top + layout.news->rows;
    g_autoptr(Canvas) title = draw_title(asked, margin);
    g_autoptr(Canvas) keys = draw_keys(&layout);

    curs_set(0);
    erase();
    mark_edges(scroll, 1 + gap);
    wnoutrefresh(stdscr);
    show(title, (Place){0}, in_color);
    show(keys, (Place){LINES - 1, margin}, in_color);
    canvas_show(layout.body, (Place){scroll->down.first, scroll->across.first},
                (Place){scroll->down.count, scroll->across.count}, (Place){1 + gap, margin},
                in_color);
    show(layout.news, (Place){news_top, margin}, in_color);
    show(layout.question, (Place){question_top, margin}, in_color);
    move(question_top + layout.cursor.row, margin + layout.cursor.column);
    refresh();
    curs_set(1);
    layout_clear(&layout);
}
