/* Takes a scene apart, and decides what gives way when the window is small. */
#include "layout.h"

#include "board.h"
#include "lines.h"
#include "stack.h"
#include "wrap.h"

#include "cli/fields.h"

#include <string.h>

enum {
    MARGIN = 2,
    NARROW = 50,    /* a window of fewer columns has a margin of one */
    NEWS_ROWS = 2,  /* kept free, so that the question stays where it is */
    MOVES_ROWS = 2, /* of legal moves, at most */
    CORE_ROWS = 5,  /* of a board, which nothing but the question and the prompt displaces */
    ROOMY = 14,     /* with this many rows to spare, a cropped board leaves room for gaps */
};

/* The parts are in the order of the screen, but for `figures`; any may be empty. */
typedef struct {
    const Scene *scene;
    int columns; /* inside the margin */
    Stack stack;
    Board board;
    GPtrArray *beside; /* the picture, if there is room for it beside the board; or NULL */
    BoardHeights heights;
    Part *title;
    Part *picture;
    Part *pane;         /* what scrolls: the board, a page, or a view with no board */
    GPtrArray *figures; /* of Part: a view's other lines and tables, and the summary */
    Part *news;
    Part *question;
    Part *moves;
    Part *prompt;
    Part *keys;
} Layout;

/* Takes over `plain`. */
static GPtrArray *styled(const char *style, GPtrArray *plain)
{
    GPtrArray *lines = lines_new();

    for (guint i = 0; i < plain->len; i++)
        lines_add(lines, style, plain->pdata[i]);
    g_ptr_array_unref(plain);
    return lines;
}

static void replace_lines(Part *part, GPtrArray *lines)
{
    g_ptr_array_unref(part->lines);
    part->lines = lines;
}

static void add_text_pane(Layout *layout, GPtrArray *lines)
{
    const int height = (int)lines->len;

    layout->pane = stack_add(&layout->stack, lines, TRUE);
    layout->heights = (BoardHeights){.bare = height, .framed = height, .at_best = height};
}

/* Returns the line after the figure, which is one line, or all those of a table. */
static char **add_figure(Layout *layout, char **source, gboolean wants_gap)
{
    g_autoptr(GString) text = g_string_new(*source);
    char **end = source + 1;

    for (; strchr(*source, '\t') && *end && strchr(*end, '\t'); end++)
        g_string_append_printf(text, "\n%s", *end);

    const char *style = layout->figures->len == 0 ? "bold" : NULL;
    Part *part =
        stack_add(&layout->stack, styled(style, wrap_page(text->str, layout->columns)), wants_gap);
    g_autofree char *turned = wrap_turn_table(text->str);
    g_autoptr(GPtrArray) shorter = turned ? wrap_prose(turned, G_MAXINT16) : NULL;

    if (shorter && shorter->len < part->lines->len && lines_widest(shorter) <= layout->columns)
        part->shorter = g_steal_pointer(&shorter);
    g_ptr_array_add(layout->figures, part);
    return end;
}

static void add_figures(Layout *layout, const GString *text)
{
    g_auto(GStrv) source = g_strsplit(text->str, "\n", -1);

    for (char **line = source; *line;)
        line = **line ? add_figure(layout, line, line == source || !*line[-1]) : line + 1;
}

static void add_picture(Layout *layout)
{
    const Scene *scene = layout->scene;
    const int spare = layout->columns - board_width(&layout->board) - BOARD_GAP;

    if (!scene->page)
        return;

    g_autoptr(GPtrArray) whole = styled(scene->style, wrap_prose(scene->page, G_MAXINT16));
    if (layout->board.rows->len > 0 && lines_widest(whole) <= spare)
        layout->beside = g_steal_pointer(&whole);
    else
        replace_lines(layout->picture,
                      styled(scene->style, wrap_page(scene->page, layout->columns)));
}

/* After the messages, each line of a view's text is a row of the board, a figure, or (the last)
 * the question or the verdict, which is returned. They keep their order. */
static char *add_view(Layout *layout)
{
    const json_t *view = layout->scene->view;
    g_autofree char *text = g_strchomp(g_strdup(jsontext_get_string(view, "text")));
    g_auto(GStrv) source = g_strsplit(text, "\n", -1);
    const guint count = g_strv_length(source);
    g_autoptr(GString) above = g_string_new(NULL);
    g_autoptr(GString) below = g_string_new(NULL);
    Board *board = &layout->board;
    char *question = NULL;

    for (guint i = json_array_size(json_object_get(view, "messages")); i < count; i++) {
        GString *figures = board->rows->len > 0 ? below : above;

        if (board_add_row(board, source[i]))
            continue;
        if (i + 1 == count)
            question = g_strdup(source[i]);
        else if (figures->len > 0 || *source[i])
            g_string_append_printf(figures, "%s\n", source[i]);
    }
    if (board->rows->len == 0 && above->len == 0 && !view_is_playing(view))
        board_read_state(board, json_object_get(view, "state"));
    add_picture(layout);
    if (board->rows->len == 0) {
        add_text_pane(layout, wrap_prose(above->str, layout->columns));
        return question;
    }
    add_figures(layout, above);
    layout->pane = stack_add(&layout->stack, lines_new(), TRUE);
    layout->heights = board_heights(board, layout->columns);
    add_figures(layout, below);
    return question;
}

static void add_sentences(GPtrArray *lines, const char *style, const char *text, int columns)
{
    g_auto(GStrv) sentences = g_strsplit(text ? text : "", "\n", -1);

    for (char **sentence = sentences; *sentence; sentence++)
        g_ptr_array_extend_and_steal(lines, styled(style, wrap_sentence(*sentence, columns)));
}

/* All that is between the pane and the prompt. */
static void add_talk(Layout *layout, const char *question)
{
    const Scene *scene = layout->scene;
    const json_t *messages = json_object_get(scene->view, "messages");
    const json_t *moves = json_object_get(scene->view, "moves");
    g_auto(GStrv) summary = g_strsplit(scene->summary ? scene->summary : "", "\n", -1);

    /* A notice takes the place of messages that have been read. */
    layout->news = stack_add(&layout->stack, lines_new(), TRUE);
    for (gsize i = 0; !(scene->notice && scene->is_repeat) && i < json_array_size(messages); i++)
        add_sentences(layout->news->lines, "yellow", json_string_value(json_array_get(messages, i)),
                      layout->columns);
    add_sentences(layout->news->lines, "bold magenta", scene->notice, layout->columns);

    layout->question = stack_add(&layout->stack, lines_new(), FALSE);
    add_sentences(layout->question->lines, "bold", question, layout->columns);
    layout->moves = stack_add(&layout->stack, lines_new(), FALSE);
    if (json_array_size(moves) > 0)
        replace_lines(layout->moves, bar_moves(moves, layout->columns, MOVES_ROWS));
    for (char **sentence = summary; *sentence; sentence++) {
        Part *part = stack_add(&layout->stack, lines_new(), sentence == summary);

        add_sentences(part->lines, "cyan", *sentence, layout->columns);
        g_ptr_array_add(layout->figures, part);
    }
}

static void give_to_figures(Layout *layout, gboolean in_full)
{
    /* Tables first, since they say the most. */
    for (guint i = 0; !in_full && i < layout->figures->len; i++) {
        Part *part = layout->figures->pdata[i];

        if (part->shorter)
            stack_give(&layout->stack, part, (int)part->shorter->len);
    }
    for (guint i = 0; i < layout->figures->len; i++) {
        Part *part = layout->figures->pdata[i];

        if (in_full || !part->shorter)
            stack_give_all(&layout->stack, part);
    }
}

/* From what matters most to what matters least. */
static void share_rows(Layout *layout)
{
    const Scene *scene = layout->scene;
    const BoardHeights heights = layout->heights;
    Stack *stack = &layout->stack;

    stack_give_some(stack, layout->prompt, (int)layout->prompt->lines->len);
    stack_give_some(stack, layout->question, (int)layout->question->lines->len);
    stack_give_some(stack, layout->pane, MIN(heights.bare, scene->view ? CORE_ROWS : 1));
    stack_give_some(stack, layout->news, (int)layout->news->lines->len);
    give_to_figures(layout, FALSE);
    if (scene->is_refusal)
        stack_give_all(stack, layout->moves);
    if (view_is_playing(scene->view))
        stack_give(stack, layout->news, 1);

    const gboolean is_whole = scene->view && stack_give(stack, layout->pane, heights.bare);
    if (view_is_playing(scene->view))
        stack_give(stack, layout->news, NEWS_ROWS);
    stack_give(stack, layout->keys, 1);
    stack_give_all(stack, layout->title);
    give_to_figures(layout, TRUE);
    if (is_whole)
        stack_give(stack, layout->pane, heights.framed);
    if (layout->beside)
        stack_give(stack, layout->pane, (int)layout->beside->len);
    stack_give_all(stack, layout->moves);
    if (is_whole || !scene->view)
        stack_give_all(stack, layout->picture);
    if (scene->view && stack->rows_left >= ROOMY)
        stack_give_gaps(stack);
    if (!is_whole)
        stack_give_some(stack, layout->pane, heights.framed);
    stack_give_gaps(stack);
    if (!layout->beside)
        stack_give(stack, layout->pane, heights.at_best);
}

static GPtrArray *draw_board(const Layout *layout, Scroll *scroll)
{
    const Size room = {.columns = layout->columns, .rows = layout->pane->rows};
    const gboolean has_picture = layout->beside && (int)layout->beside->len <= room.rows;
    GPtrArray *lines = board_draw(&layout->board, room, !has_picture, scroll);

    if (has_picture)
        lines_put_beside(lines, board_width(&layout->board) + BOARD_GAP, layout->beside);
    return lines;
}

static GPtrArray *draw_text(const Layout *layout, Scroll *scroll)
{
    GPtrArray *source = layout->pane->lines;
    const gboolean is_picture = !layout->scene->view && layout->scene->style;
    GPtrArray *lines = lines_new();

    if (is_picture)
        wrap_shorten(source, layout->pane->rows);
    span_fit(&scroll->down, (int)source->len, layout->pane->rows, 0);
    span_fit(&scroll->across, lines_widest(source), layout->columns, 0);
    for (int i = 0; i < scroll->down.count; i++)
        g_ptr_array_add(lines, line_slice(source->pdata[scroll->down.first + i],
                                          scroll->across.first, layout->columns));
    return is_picture ? styled(layout->scene->style, lines) : lines;
}

/* Takes over `prompt`. If it was given too few rows, the last ones matter. */
static void set_prompt(Layout *layout, GPtrArray *prompt)
{
    while ((int)prompt->len < layout->prompt->rows)
        g_ptr_array_insert(prompt, 0, g_strdup(""));
    g_ptr_array_remove_range(prompt, 0, prompt->len - layout->prompt->rows);
    replace_lines(layout->prompt, prompt);
}

/* The title spans the margins, and the keys go at the very bottom. */
static Frame compose(const Layout *layout, Size window, int margin, int cursor)
{
    g_autoptr(GPtrArray) lines = lines_new();
    Frame frame = {.lines = lines_new(), .cursor_column = MIN(margin + cursor, window.columns - 1)};

    stack_draw(&layout->stack, margin, lines);
    frame.cursor_row = (int)lines->len - layout->keys->rows - 1;
    while ((int)lines->len < window.rows)
        g_ptr_array_insert(lines, frame.cursor_row + 1, g_strdup(""));
    for (int i = 0; i < window.rows; i++)
        g_ptr_array_add(
            frame.lines,
            line_slice(lines->pdata[i], i < layout->title->rows ? margin : 0, window.columns));
    return frame;
}

Frame layout_scene(const Scene *scene, const Controls *controls, Size window)
{
    const int margin = window.columns < NARROW ? 1 : MARGIN;
    const char *prompt = *scene->prompt ? scene->prompt : ">";
    Layout layout = {
        .scene = scene, .columns = MAX(window.columns - margin, 1), .figures = g_ptr_array_new()};
    g_autofree char *question = NULL;
    int cursor = 0;

    stack_init(&layout.stack, window.rows);
    board_init(&layout.board, scene->rules);
    layout.title = stack_add(&layout.stack, bar_title(scene, window.columns), FALSE);
    layout.picture = stack_add(&layout.stack, lines_new(), TRUE);
    if (scene->view)
        question = add_view(&layout);
    else
        add_text_pane(&layout, wrap_page(scene->page ? scene->page : "", layout.columns));
    add_talk(&layout, question);
    layout.prompt =
        stack_add(&layout.stack, bar_prompt(prompt, controls->editor, layout.columns, &cursor),
                  !view_is_playing(scene->view));
    layout.keys = stack_add(&layout.stack, lines_new(), FALSE);

    share_rows(&layout);
    replace_lines(layout.pane, layout.board.rows->len > 0 ? draw_board(&layout, controls->scroll)
                                                          : draw_text(&layout, controls->scroll));
    if (!scene->view && span_hides_end(controls->scroll->down))
        prompt = "Enter for more:";
    set_prompt(&layout, bar_prompt(prompt, controls->editor, layout.columns, &cursor));
    replace_lines(layout.keys, bar_keys(scene, controls, layout.columns));

    const Frame frame = compose(&layout, window, margin, cursor);
    stack_clear(&layout.stack);
    board_clear(&layout.board);
    g_ptr_array_unref(layout.figures);
    g_clear_pointer(&layout.beside, g_ptr_array_unref);
    return frame;
}
