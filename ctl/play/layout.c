#include "layout.h"

#include "body.h"
#include "panel.h"

#include "cli/fields.h"
#include "cli/prose.h"

enum {
    NARROW = 50,       /* a window of fewer columns has narrow margins */
    LOW = 20,          /* and one of fewer rows has no empty ones between its parts */
    HIGH = 30,         /* from here on there is one more */
    BAR_ROWS = 2,      /* the title and the keys */
    QUESTION_ROWS = 2, /* usually */
    MOST_NEWS_ROWS = 7,
};

typedef struct {
    Controls *controls;
    const Question *question;
    const Scene *scene;
    int text_width; /* of the news and the answers */
    int news_gap;   /* the rows between the news and the question */
    Body body;
    Canvas *news;
    Canvas *answers; /* with the question above them */
    Place cursor;    /* the terminal's, among the answers */
} Layout;

/* The news */

/* So that the board has room in a low window, a notice takes the place of messages that have been
 * read, and keeps only its first line. An end keeps only its last sentence. */
static void compose_news(Layout *layout)
{
    const Question *question = layout->question;
    const char *completions = layout->controls->completions;
    const gboolean is_low = LINES < LOW;
    const gboolean is_over = question->view && !view_is_playing(question->view);
    g_autofree char *notice = g_strdup(completions ? completions : question->notice);
    g_autofree char *news = g_strchomp(scene_tell_news(question->view));
    const char *shown =
        question->is_review || (is_low && notice && question->is_repeat) ? "" : news;

    if (is_low && is_over && json_array_size(layout->scene->questions) > 0)
        shown = "";
    else if (is_low && is_over && strchr(shown, '\n'))
        shown = strrchr(shown, '\n') + 1;
    if (is_low && notice)
        notice[strcspn(notice, "\n")] = '\0';
    canvas_add(layout->news, NULL, shown, layout->text_width);
    if (is_over && !question->is_review)
        panel_add_lines(layout->news, layout->scene->questions, "bold", layout->text_width);
    canvas_add(layout->news, NULL, question->summary, layout->text_width);
    canvas_add(layout->news, "bold magenta", notice, layout->text_width);
}

/* The question */

/* Moves `place` on, and to the next row if there is no room. */
static void put_word(Layout *layout, Place *place, const char *style, const char *word)
{
    if (place->column > 2 && place->column + prose_width(word) > layout->text_width)
        *place = (Place){place->row + 1, 2};
    place->column = canvas_put(layout->answers, *place, style, word);
}

static void put_choice(Layout *layout, Place *place, const char *move, const json_t *choice)
{
    const gboolean is_selected = g_strcmp0(move, layout->controls->selected) == 0;
    g_autofree char *word = g_strdup_printf(is_selected ? "[%s]" : " %s ", move);
    g_autofree char *style = g_strconcat(is_selected ? "bold reverse" : "",
                                         json_object_get(choice, "warning") ? " red" : "", NULL);

    layout->answers->target = choice;
    put_word(layout, place, style, word);
    layout->answers->target = NULL;
    if (is_selected)
        layout->cursor = (Place){place->row, place->column - prose_width(word) + 1};
}

static void put_choices(Layout *layout, Place place)
{
    const json_t *choices = scene_is_menu(layout->scene) ? NULL : layout->scene->choices;
    const char *unlisted = layout->controls->selected;

    for (gsize i = 0; i < json_array_size(choices); i++)
        if (g_strcmp0(jsontext_get_string(json_array_get(choices, i), "move"), unlisted) == 0)
            unlisted = NULL;
    if (unlisted)
        put_choice(layout, &place, unlisted, NULL);
    for (gsize i = 0; i < json_array_size(choices); i++)
        put_choice(layout, &place, jsontext_get_string(json_array_get(choices, i), "move"),
                   json_array_get(choices, i));
    for (gsize i = 0; i < json_array_size(choices); i++) {
        const char *warning = jsontext_get_string(json_array_get(choices, i), "warning");

        place.column += warning ? 2 : 0;
        if (warning)
            put_word(layout, &place, "bold red", warning);
    }
}

static void put_key_to_marks(Layout *layout, Place place)
{
    place.column++;
    put_word(layout, &place, CURSOR_STYLE, "[ ]");
    put_word(layout, &place, "dim", " played  ");
    put_word(layout, &place, BETTER_STYLE, "( )");
    put_word(layout, &place, "dim", " better");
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
    const int hidden = MAX(place.column + prose_width(before) - layout->text_width + 1, 0);
    g_autofree char *shown = prose_slice(typed, hidden, layout->text_width);

    canvas_put(layout->answers, place, NULL, shown);
    layout->cursor = (Place){place.row, place.column + prose_width(before) - hidden};
}

/* The last line is what Enter will answer: what is typed, or else what is selected. */
static void compose_answers(Layout *layout)
{
    const Question *question = layout->question;
    Canvas *answers = layout->answers;

    if (view_is_playing(question->view) && !question->is_review) {
        g_autoptr(GString) others = g_string_new(layout->scene->other_moves);

        panel_add_lines(answers, layout->scene->questions, "bold", layout->text_width);
        prose_crop(others, MAX(layout->text_width, NARROW / 2));
        canvas_add(answers, "dim", others->str, G_MAXINT);
    }
    canvas_add(answers, "bold", question->prompt, layout->text_width);
    layout->cursor.row = answers->rows;
    layout->cursor.column =
        canvas_put(answers, layout->cursor, "bold", layout->controls->has_colon ? ": " : "> ");
    if (controls_are_typing(layout->controls))
        put_typed(layout, layout->cursor);
    else if (!question->is_review)
        put_choices(layout, layout->cursor);
    else if (board_find(&layout->controls->board, question->better).row >= 0)
        put_key_to_marks(layout, layout->cursor);
}

/* The bars */

static void draw_title(Canvas *window, const Question *question, int margin)
{
    const char *title = jsontext_get_string(question->rules, "title");
    g_autoptr(GString) standing = g_string_new(NULL);

    canvas_fill(window, (Place){0}, (Place){1, COLS}, "reverse");

    const int end = canvas_put(window, (Place){0, margin}, "bold reverse", title ? title : "gamed");
    if (question->view)
        template_fill(standing, "{match}, turn {turn}", question->view, NULL);
    if (question->view && end + 1 + prose_width(standing->str) + margin > COLS)
        template_fill(g_string_truncate(standing, 0), "turn {turn}", question->view, NULL);
    canvas_put(window, (Place){0, MAX(COLS - margin - prose_width(standing->str), end + 1)},
               "reverse", standing->str);
}

/* A key that does not fit is left out whole. */
static void draw_keys(Canvas *window, const Controls *controls, int column)
{
    g_auto(GStrv) keys = controls_list_keys(controls);

    for (char **key = keys; *key; key += 2) {
        if (column + prose_width(key[0]) + 1 + prose_width(key[1]) > COLS)
            continue;
        column = canvas_put(window, (Place){LINES - 1, column}, "bold", key[0]);
        column = canvas_put(window, (Place){LINES - 1, column + 1}, "dim", key[1]) + 2;
    }
}

/* In the margins, beside a body of that many rows that goes on that way. */
static void mark_edges(Canvas *window, const Scroll *scroll, int top, int rows)
{
    if (scroll->across.first > 0)
        canvas_put(window, (Place){top + rows / 2, 0}, "reverse", "<");
    if (range_hides_end(scroll->across))
        canvas_put(window, (Place){top + rows / 2, COLS - 1}, "reverse", ">");
    if (scroll->down.first > 0)
        canvas_put(window, (Place){top, COLS - 1}, "reverse", "^");
    if (range_hides_end(scroll->down))
        canvas_put(window, (Place){top + rows - 1, COLS - 1}, "reverse", "v");
}

/* The whole */

/* Returns the part of the body to show. The keys scroll the board if that is too large, and
 * otherwise the body. */
static Range fit_range(Range *scrolled, Range board, int total, int room, int focus)
{
    Range body = {0};

    if (board.count < board.total)
        *scrolled = board;
    range_fit(board.count < board.total ? &body : scrolled, total, room, focus);
    return board.count < board.total ? body : *scrolled;
}

/* The earlier messages fill the spare rows above the news, and the whole stands in the middle. */
static Place assemble(Layout *layout, Canvas *window, int margin, int rows)
{
    const Question *question = layout->question;
    Scroll *scroll = &layout->controls->scroll;
    const Range down = fit_range(&scroll->down, layout->body.board_scroll.down,
                                 layout->body.canvas->rows, rows, layout->body.focus);
    const Range across = fit_range(&scroll->across, layout->body.board_scroll.across,
                                   layout->body.canvas->columns, layout->body.width, 0);
    const int spare = MAX(rows - down.count, 0);
    const int history =
        question->earlier ? CLAMP(MOST_NEWS_ROWS - layout->news->rows, 0, spare) : 0;
    const int top = 1 + layout->body.gap + (spare - history) / 2;
    const int news_top = top + down.count + layout->body.gap + history;
    const int answers_top = news_top + layout->news->rows + layout->news_gap;
    g_autoptr(Canvas) earlier = canvas_new();

    canvas_add(earlier, "dim", question->earlier, layout->text_width);
    canvas_paste_part(window, (Place){top, margin}, layout->body.canvas,
                      (Place){down.first, across.first}, (Place){down.count, across.count});
    canvas_paste_part(window, (Place){news_top - history, margin}, earlier,
                      (Place){.row = earlier->rows - history}, (Place){history, COLS});
    canvas_paste(window, (Place){news_top, margin}, layout->news);
    canvas_paste(window, (Place){answers_top, margin}, layout->answers);
    mark_edges(window, scroll, top, down.count);
    return (Place){answers_top + layout->cursor.row, margin + layout->cursor.column};
}

/* The rows that the window has for the body, above that many of news and answers. */
static int room_above(const Layout *layout, int rows)
{
    return LINES - BAR_ROWS - 3 * layout->body.gap - layout->news_gap - rows;
}

void layout_draw(Controls *controls, gboolean in_color)
{
    const Question *question = controls->question;
    const gboolean is_turn = view_is_playing(question->view) && !question->is_review;
    const int edge = COLS < NARROW ? 1 : 2;
    g_autoptr(Canvas) body = canvas_new();
    g_autoptr(Canvas) news = canvas_new();
    g_autoptr(Canvas) answers = canvas_new();
    const int width = MAX(COLS - edge - (edge > 1 ? edge : 0), 1);
    const gboolean is_page = question->page && !question->view && !question->is_picture;
    Layout layout = {.controls = controls,
                     .question = question,
                     .scene = controls->scene,
                     .text_width = MIN(width, TEXT_WIDTH),
                     .news_gap = LINES >= HIGH,
                     .body = {.controls = controls,
                              .width = width,
                              .page_width = COLS - 2 * edge,
                              .gap = LINES >= (is_page ? HIGH : LOW),
                              .gutter = 2 * edge - 1,
                              .canvas = body},
                     .news = news,
                     .answers = answers};

    compose_news(&layout);
    compose_answers(&layout);

    /* The tiles keep their size from turn to turn, whatever the news. */
    const int usual = room_above(&layout, QUESTION_ROWS + CLAMP(LINES / 9, 2, MOST_NEWS_ROWS));
    int rows = room_above(&layout, news->rows + answers->rows);
    const int planned = is_turn ? usual : MIN(rows, usual);
    layout.body.slack = rows + layout.body.gap - planned;
    body_draw(&layout.body, planned);
    rows += rows < body->rows ? layout.body.gap : 0;

    /* News that leaves the body no room scrolls with it, and is shown first. */
    if (rows < MIN(2, body->rows)) {
        canvas_paste(body, (Place){.row = body->rows}, news);
        rows += news->rows;
        layout.body.focus = body->rows;
        canvas_empty(news);
    }

    const int used =
        controls->board.part ? layout.body.board_width + layout.body.gutter + WIDEST_PANEL : 0;
    const int margin = edge + MAX(width - MAX(MAX(used, body->columns), TEXT_WIDTH), 0) / 2;
    canvas_empty(controls->window);

    const Place cursor = assemble(&layout, controls->window, margin, rows);
    draw_title(controls->window, question, edge);
    draw_keys(controls->window, controls, margin);
    canvas_show(controls->window, cursor, in_color);
}
