/* No letter is a shortcut, since each may begin a typed word. */
#include "controls.h"

#include "paths.h"

#include "cli/fields.h"

enum {
    LONGEST_ROW = 8, /* of choices */
};

static const struct {
    Shortcuts shortcut;
    int code;
    const char *name;
    const char *word;
} shortcuts[] = {
    {SHORTCUT_HINT, '\t', "Tab", "hint"},
    {SHORTCUT_UNDO, KEY_F(2), "F2", "undo"},
    {SHORTCUT_HELP, KEY_F(1), "F1", "help"},
};

typedef struct {
    int code;
    int shifted_code;
    char vi_letter;
    const char *move;
    Place step;
} Direction;

static const Direction directions[] = {
    {KEY_UP, KEY_SR, 'k', "up", {-1, 0}},
    {KEY_DOWN, KEY_SF, 'j', "down", {1, 0}},
    {KEY_LEFT, KEY_SLEFT, 'h', "left", {0, -1}},
    {KEY_RIGHT, KEY_SRIGHT, 'l', "right", {0, 1}},
};

void controls_init(Controls *controls, gboolean has_vi_keys)
{
    *controls = (Controls){.has_vi_keys = has_vi_keys};
    editor_init(&controls->editor);
}

void controls_clear(Controls *controls)
{
    editor_clear(&controls->editor);
    g_queue_clear_full(&controls->pasted, g_free);
    g_free(controls->completions);
    g_free(controls->selected);
}

gboolean controls_are_typing(const Controls *controls)
{
    return controls->has_colon || controls->editor.line->len > 0;
}

/* Selecting */

static const char *choice_at(const Question *question, gsize index)
{
    return json_string_value(json_array_get(question->choices, index));
}

static gboolean is_direction(const char *move)
{
    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++)
        if (g_str_equal(move, directions[i].move))
            return TRUE;
    return FALSE;
}

gboolean controls_reach(const Controls *controls, const Board *board, const char *move)
{
    return controls->arrows == ARROWS_CHOOSE ||
           (controls->arrows == ARROWS_MOVE && is_direction(move)) ||
           (controls->arrows == ARROWS_POINT && board_find_square(board, move).row >= 0);
}

static Arrows find_use_of_arrows(const Question *question, const Board *board)
{
    const gsize count = json_array_size(question->choices);

    if (question->is_review)
        return ARROWS_STEP;
    for (gsize i = 0; view_is_playing(question->view) && i < count; i++) {
        if (is_direction(choice_at(question, i)))
            return ARROWS_MOVE;
        if (board_find_square(board, choice_at(question, i)).row >= 0)
            return ARROWS_POINT;
    }
    return count > 0 && count <= LONGEST_ROW ? ARROWS_CHOOSE : ARROWS_SCROLL;
}

static void follow_square(Controls *controls, Place square)
{
    if (square.row >= 0) {
        controls->square = square;
        controls->scroll = (Scroll){0};
    }
}

static void select_answer(Controls *controls, const Board *board, const char *answer)
{
    g_free(controls->selected);
    controls->selected = g_strdup(answer);
    follow_square(controls, board_find_square(board, answer));
}

void controls_begin(Controls *controls, const Question *question, const Board *board)
{
    if (question->is_refusal || (question->view && !view_is_playing(question->view)))
        g_queue_clear_full(&controls->pasted, g_free);
    if (!question->view || !controls->scroll.stays)
        controls->scroll = (Scroll){0};
    controls->arrows = find_use_of_arrows(question, board);
    follow_square(controls, board_find_square(board, question->played));
    select_answer(controls, board,
                  !question->selected && controls->arrows == ARROWS_CHOOSE ? choice_at(question, 0)
                                                                           : question->selected);
}

/* It stops at the ends, so that a key that is held down comes to rest. */
static void move_highlight(Controls *controls, const Question *question, const Board *board,
                           int step)
{
    for (gsize i = 0; choice_at(question, i); i++) {
        if (g_str_equal(choice_at(question, i), controls->selected) &&
            choice_at(question, i + step)) {
            select_answer(controls, board, choice_at(question, i + step));
            return;
        }
    }
}

/* The first arrow only brings the cursor up. A square's move is spelled as the game spells it. */
static void move_cursor(Controls *controls, const Question *question, const Board *board,
                        Place step)
{
    const int steps = controls->selected ? 1 : 0;
    const int row = CLAMP(controls->square.row + steps * step.row, 0, (int)board->rows->len - 1);
    const int column = CLAMP(controls->square.column + steps * step.column, 0, board->columns - 1);
    g_autofree char *numbers = g_strdup_printf("%d %d", row + 1, column + 1);
    const char *move = numbers;

    for (gsize i = 0; choice_at(question, i); i++) {
        const Place square = board_find_square(board, choice_at(question, i));

        if (square.row == row && square.column == column)
            move = choice_at(question, i);
    }
    select_answer(controls, board, move);
}

/* Keys */

static void scroll_by(Controls *controls, Place step)
{
    controls->scroll.down.offset += step.row;
    controls->scroll.across.offset += step.column;
}

static const char *press_arrow(Controls *controls, const Question *question, const Board *board,
                               const Direction *direction)
{
    const int onward = direction->step.row + direction->step.column;

    if (controls->arrows == ARROWS_MOVE)
        return direction->move;
    if (controls->arrows == ARROWS_STEP)
        return onward > 0 ? "next" : "previous";
    if (controls->arrows == ARROWS_CHOOSE)
        move_highlight(controls, question, board, onward);
    else if (controls->arrows == ARROWS_POINT)
        move_cursor(controls, question, board, direction->step);
    else
        scroll_by(controls, direction->step);
    return NULL;
}

/* A key while something is typed, or one with no other use. */
static void press_to_edit(Controls *controls, const Question *question, Key key)
{
    Editor *editor = &controls->editor;

    if (key.code == '\t' && question->wants_file) {
        g_autofree char *completed = path_complete(editor->line->str, &controls->completions);

        if (completed)
            editor_replace(editor, completed);
    } else if (controls->has_vi_keys &&
               (key.code == KEY_ESCAPE || (key.code == KEY_BACKSPACE && editor->line->len == 0))) {
        editor_replace(editor, "");
        controls->has_colon = FALSE;
    } else {
        editor_press(editor, key);
    }
}

/* A key while nothing is typed. Returns the answer, if it makes one. */
static const char *press_to_steer(Controls *controls, const Question *question, const Board *board,
                                  Key key)
{
    const gboolean is_vi = controls->has_vi_keys && !question->wants_file;
    const int across = controls->scroll.across.count;

    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++)
        if (key.code == directions[i].code || (is_vi && key.code == directions[i].vi_letter))
            return press_arrow(controls, question, board, &directions[i]);
    if (question->is_review && (key.code == KEY_HOME || key.code == KEY_END))
        return key.code == KEY_HOME ? "first" : "last";
    if (key.code == KEY_HOME || key.code == KEY_END)
        scroll_by(controls, (Place){.column = key.code == KEY_HOME ? -across : across});
    else if (controls->has_vi_keys && key.code == ':')
        controls->has_colon = TRUE;
    else
        press_to_edit(controls, question, key);
    return NULL;
}

/* Whether Enter shows more of a page, and does not answer yet. */
static gboolean turns_page(const Controls *controls, const Question *question)
{
    return !question->view && !question->style && !question->choices &&
           !controls_are_typing(controls) && controls->scroll.down.count > 0 &&
           range_hides_end(controls->scroll.down);
}

/* FALSE if it is no key that scrolls whatever is typed. */
static gboolean press_to_scroll(Controls *controls, const Question *question, int code)
{
    const int page = controls->scroll.down.count;

    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++) {
        if (code == directions[i].shifted_code) {
            scroll_by(controls, directions[i].step);
            return TRUE;
        }
    }
    if (code != KEY_PPAGE && code != KEY_NPAGE &&
        !(code == KEY_ENTER && turns_page(controls, question)))
        return FALSE;
    scroll_by(controls, (Place){.row = code == KEY_PPAGE ? -page : page});
    return TRUE;
}

/* Returns the first of the lines that were typed or pasted; the others wait. */
static char *finish_line(Controls *controls)
{
    const char *otherwise = controls->selected && !controls->has_colon ? controls->selected : "";
    g_autofree char *typed = editor_finish(&controls->editor);
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);

    controls->has_colon = FALSE;
    for (char **line = lines; *line; line++)
        if (**line)
            g_queue_push_tail(&controls->pasted, g_strdup(*line));
    return controls->pasted.length > 0 ? g_queue_pop_head(&controls->pasted) : g_strdup(otherwise);
}

Response controls_press(Controls *controls, const Question *question, const Board *board, Key key,
                        char **line)
{
    if (key.code != KEY_RESIZE)
        g_clear_pointer(&controls->completions, g_free);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
        if (key.code == shortcuts[i].code && question->shortcuts & shortcuts[i].shortcut) {
            editor_replace(&controls->editor, "");
            controls->has_colon = FALSE;
            *line = g_strdup(shortcuts[i].word);
            return RESPONSE_SHORTCUT;
        }
    }
    if (press_to_scroll(controls, question, key.code))
        return RESPONSE_LINE;
    if (key.code == KEY_ENTER)
        *line = finish_line(controls);
    else if (controls_are_typing(controls))
        press_to_edit(controls, question, key);
    else
        *line = g_strdup(press_to_steer(controls, question, board, key));
    return RESPONSE_LINE;
}

GStrv controls_list_keys(const Controls *controls, const Question *question)
{
    static const char *const uses[] = {[ARROWS_SCROLL] = "scroll",
                                       [ARROWS_CHOOSE] = "choose",
                                       [ARROWS_POINT] = "point",
                                       [ARROWS_MOVE] = "move",
                                       [ARROWS_STEP] = "step"};
    const Scroll *scroll = &controls->scroll;
    const gboolean is_wide = scroll->across.count < scroll->across.total;
    const gboolean is_tall = scroll->down.count < scroll->down.total;
    const gboolean is_vi = controls->has_vi_keys && !question->wants_file;
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();

    if (strchr(controls->editor.line->str, '\n'))
        g_strv_builder_add_many(keys, "Enter", "takes the lines in turn", "Ctrl-U", "drops them",
                                NULL);
    if (question->wants_file)
        g_strv_builder_add_many(keys, "Tab", "complete", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if (question->shortcuts & shortcuts[i].shortcut)
            g_strv_builder_add_many(keys, shortcuts[i].name, shortcuts[i].word, NULL);
    if (controls->arrows != ARROWS_SCROLL || is_wide || is_tall)
        g_strv_builder_add_many(keys, is_vi ? "hjkl" : "Arrows", uses[controls->arrows], NULL);
    if (controls->selected || question->is_review)
        g_strv_builder_add_many(keys, "Enter", question->is_review ? "done" : "go", NULL);
    if (is_tall)
        g_strv_builder_add_many(keys, range_hides_end(scroll->down) ? "PgDn" : "PgUp", "more",
                                NULL);
    if (is_wide && controls->arrows != ARROWS_SCROLL)
        g_strv_builder_add_many(keys, "Shift-arrows", "scroll", NULL);
    if (question->is_review)
        g_strv_builder_add_many(keys, "Home End", "jump", NULL);
    if (is_vi)
        g_strv_builder_add_many(keys, ":", "type", NULL);
    g_strv_builder_add_many(keys, "Ctrl-C", "leave", NULL);
    return g_strv_builder_end(keys);
}
