/* No letter is a shortcut of `play`'s own, since each may begin a typed word. */
#include "controls.h"

#include "paths.h"

#include "cli/fields.h"

enum {
    WHEEL_ROWS = 3,
    ROOM_FOR_KEYS = 60, /* columns, below which a long name is cut short */
};

static const struct {
    Shortcuts shortcut;
    int code;
    int other_code;
    const char *name;
    const char *word;
} shortcuts[] = {
    {SHORTCUT_HINT, '\t', '\t', "Tab", "hint"},
    {SHORTCUT_UNDO, KEY_F(2), KEY_F(2), "F2", "undo"},
    {SHORTCUT_RETRY, KEY_F(2), KEY_F(2), "F2", "try again from here"},
    {SHORTCUT_HELP, KEY_F(1), '?', "?", "help"},
    {SHORTCUT_BACK, KEY_ESCAPE, KEY_ESCAPE, "Esc", "back"},
};

typedef struct {
    int code;
    int shifted_code;
    char vi_letter;
    const char *name;
    const char *in_review;
    Place step;
} Direction;

static const Direction directions[] = {
    {KEY_UP, KEY_SR, 'k', "up", "back to a mistake", {-1, 0}},
    {KEY_DOWN, KEY_SF, 'j', "down", "mistake", {1, 0}},
    {KEY_LEFT, KEY_SLEFT, 'h', "left", "previous", {0, -1}},
    {KEY_RIGHT, KEY_SRIGHT, 'l', "right", "next", {0, 1}},
};

void controls_init(Controls *controls, gboolean has_vi_keys)
{
    *controls = (Controls){.has_vi_keys = has_vi_keys,
                           .editor.line = g_string_new(NULL),
                           .square = NOWHERE,
                           .window = canvas_new()};
}

void controls_clear(Controls *controls)
{
    g_string_free(controls->editor.line, TRUE);
    g_queue_clear_full(&controls->pasted, g_free);
    g_free(controls->completions);
    g_free(controls->match);
    g_free(controls->selected);
    g_clear_pointer(&controls->scene, scene_free);
    canvas_free(controls->window);
}

gboolean controls_are_typing(const Controls *controls)
{
    return controls->has_colon || controls->editor.line->len > 0;
}

/* Selecting */

static const char *choice_at(const Controls *controls, gsize index)
{
    return jsontext_get_string(json_array_get(controls->scene->choices, index), "move");
}

/* The choice that has a key of that name, or NULL. */
static const json_t *find_choice(const Controls *controls, const char *key)
{
    for (gsize i = 0; choice_at(controls, i); i++) {
        const json_t *choice = json_array_get(controls->scene->choices, i);
        const char *names = jsontext_get_string(choice, "keys");
        g_auto(GStrv) keys = g_strsplit(names ? names : "", " ", -1);

        if (g_strv_contains((const char *const *)keys, key))
            return choice;
    }
    return NULL;
}

static Arrows find_use_of_arrows(const Controls *controls)
{
    if (controls->question->is_review)
        return ARROWS_STEP;
    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++)
        if (find_choice(controls, directions[i].name))
            return ARROWS_MOVE;
    if (controls->board.has_moves && view_is_playing(controls->question->view))
        return ARROWS_POINT;
    return choice_at(controls, 0) ? ARROWS_CHOOSE : ARROWS_SCROLL;
}

static void select_answer(Controls *controls, const char *answer)
{
    g_free(controls->selected);
    controls->selected = g_strdup(answer);
}

static void select_default(Controls *controls)
{
    if (controls->arrows == ARROWS_MOVE)
        select_answer(controls, NULL);
    for (gsize i = 0; !controls->question->is_review && choice_at(controls, i); i++)
        if (part_has(json_array_get(controls->scene->choices, i), "is_default"))
            select_answer(controls, choice_at(controls, i));
}

/* The board scrolls to it. */
static void point_at(Controls *controls, Place square)
{
    controls->square = (Place){CLAMP(square.row, 0, controls->board.count.row - 1),
                               CLAMP(square.column, 0, controls->board.count.column - 1)};
    controls->scroll = (Scroll){0};
    select_answer(controls, board_move(&controls->board, controls->square));
}

void controls_begin(Controls *controls, const Question *question)
{
    const json_t *view = question->view;
    const char *match = jsontext_get_string(view, "match");

    if (match && g_strcmp0(match, controls->match) != 0) {
        g_free(controls->match);
        controls->match = g_strdup(match);
        controls->square = NOWHERE;
    }
    if (question->is_refusal || question->is_offline || (view && !view_is_playing(view)))
        g_queue_clear_full(&controls->pasted, g_free);
    g_clear_pointer(&controls->scene, scene_free);
    controls->question = question;
    controls->scene = scene_new(question->rules, view, question->choices);
    controls->board = board_read(json_array_get(controls->scene->boards, 0));
    controls->arrows = find_use_of_arrows(controls);

    /* Where nothing shows the place to look, the player's own scrolling lasts through a move. */
    if (!view_is_playing(view) || controls->board.focus.row >= 0)
        controls->scroll = (Scroll){0};
    select_answer(controls, controls->arrows == ARROWS_CHOOSE ? choice_at(controls, 0) : NULL);

    const Place hinted = board_find(&controls->board, question->selected);
    if (controls->arrows == ARROWS_POINT && hinted.row >= 0)
        point_at(controls, hinted);
    else if (controls->arrows == ARROWS_POINT)
        point_at(controls, controls->square.row >= 0 ? controls->square : controls->board.focus);
    select_default(controls);
    if (question->selected)
        select_answer(controls, question->selected);
}

/* It stops at the ends, so that a key that is held down comes to rest. */
static void move_highlight(Controls *controls, int step)
{
    for (gsize i = 0; choice_at(controls, i); i++) {
        if (g_str_equal(choice_at(controls, i), controls->selected) &&
            choice_at(controls, i + step)) {
            select_answer(controls, choice_at(controls, i + step));
            return;
        }
    }
}

/* It passes over the other cells that have the same move. */
static void move_cursor(Controls *controls, Place step)
{
    const Board *board = &controls->board;
    const char *move = board_move(board, controls->square);
    Place square = controls->square;

    do
        square = (Place){square.row + step.row, square.column + step.column};
    while (move && g_strcmp0(board_move(board, square), move) == 0);
    point_at(controls, board_cell(board, square) ? square : controls->square);
}

/* Keys. Each of these returns the answer, if it makes one. */

static void scroll_by(Controls *controls, Place step)
{
    controls->scroll.down.offset += step.row;
    controls->scroll.across.offset += step.column;
}

static const char *press_choice(Controls *controls, const json_t *choice)
{
    select_answer(controls, jsontext_get_string(choice, "move"));
    return part_has(choice, "needs_enter") ? NULL : controls->selected;
}

/* A direction that no choice has is played all the same, so that the game says why it is barred. */
static const char *press_arrow(Controls *controls, const Direction *direction)
{
    const int onward = direction->step.row + direction->step.column;
    const json_t *choice = find_choice(controls, direction->name);

    if (controls->arrows == ARROWS_MOVE)
        return choice ? press_choice(controls, choice) : direction->name;
    if (controls->arrows == ARROWS_STEP)
        return direction->in_review;
    if (controls->arrows == ARROWS_CHOOSE)
        move_highlight(controls, onward);
    else if (controls->arrows == ARROWS_POINT)
        move_cursor(controls, direction->step);
    else
        scroll_by(controls, direction->step);
    return NULL;
}

/* A choice with a warning is only highlighted. */
static const char *click(Controls *controls, Key key)
{
    const json_t *target = canvas_find_target(controls->window, (Place){key.row, key.column});
    const char *move = jsontext_get_string(target, key.code == KEY_CLICK ? "move" : "other_move");
    const Place square = board_find(&controls->board, move);

    if (controls->question->is_review)
        return NULL;
    if (square.row >= 0)
        controls->square = square;
    for (gsize i = 0; move && choice_at(controls, i); i++) {
        if (g_str_equal(choice_at(controls, i), move) &&
            json_object_get(json_array_get(controls->scene->choices, i), "warning")) {
            select_answer(controls, move);
            return NULL;
        }
    }
    return move;
}

/* A key while something is typed, or one with no other use. */
static void press_to_edit(Controls *controls, Key key)
{
    Editor *editor = &controls->editor;

    if (key.code == '\t' && controls->question->wants_file) {
        g_autofree char *completed = path_complete(editor->line->str, &controls->completions);

        if (completed)
            editor_replace(editor, completed);
    } else if (key.code == KEY_ESCAPE || (key.code == KEY_BACKSPACE && editor->line->len == 0)) {
        editor_replace(editor, "");
        controls->has_colon = FALSE;
    } else {
        editor_press(editor, key);
    }
}

/* A key while nothing is typed. */
static const char *press_to_steer(Controls *controls, Key key)
{
    const Question *question = controls->question;
    const gboolean is_vi = controls->has_vi_keys && !question->wants_file;
    const int across = controls->scroll.across.count;
    const char letter[] = {(char)(key.code >= ' ' && key.code <= '~' ? key.code : '\0'), '\0'};

    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++)
        if (key.code == directions[i].code || (is_vi && key.code == directions[i].vi_letter))
            return press_arrow(controls, &directions[i]);
    if (question->is_review && (key.code == KEY_HOME || key.code == KEY_END))
        return key.code == KEY_HOME ? "first" : "last";
    if (*letter && !question->is_review && find_choice(controls, letter))
        return press_choice(controls, find_choice(controls, letter));
    if (controls->arrows == ARROWS_POINT &&
        g_strcmp0(jsontext_get_string(controls->board.part, "other_key"), letter) == 0)
        return jsontext_get_string(board_cell(&controls->board, controls->square), "other_move");
    if (key.code == KEY_HOME || key.code == KEY_END)
        scroll_by(controls, (Place){.column = key.code == KEY_HOME ? -across : across});
    else if (key.code == KEY_ESCAPE)
        select_default(controls);
    else if (key.code == ':' && !question->wants_file)
        controls->has_colon = TRUE;
    else
        press_to_edit(controls, key);
    return NULL;
}

/* Whether Enter shows more of a page, and does not answer yet. */
static gboolean turns_page(const Controls *controls)
{
    const Question *question = controls->question;

    return !question->view && !question->is_picture && !question->choices &&
           !controls_are_typing(controls) && controls->scroll.down.count > 0 &&
           range_hides_end(controls->scroll.down);
}

/* FALSE if it is no key that scrolls whatever is typed. */
static gboolean press_to_scroll(Controls *controls, int code)
{
    const int page = controls->scroll.down.count;

    for (gsize i = 0; i < G_N_ELEMENTS(directions); i++) {
        if (code == directions[i].shifted_code) {
            scroll_by(controls, directions[i].step);
            return TRUE;
        }
    }
    if (code == KEY_WHEEL_UP || code == KEY_WHEEL_DOWN)
        scroll_by(controls, (Place){.row = code == KEY_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS});
    else if (code == KEY_PPAGE || code == KEY_NPAGE || (code == KEY_ENTER && turns_page(controls)))
        scroll_by(controls, (Place){.row = code == KEY_PPAGE ? -page : page});
    else
        return FALSE;
    return TRUE;
}

/* Returns the first of the lines that were typed or pasted; the others wait. */
static char *finish_line(Controls *controls)
{
    const char *otherwise = controls->selected && !controls->has_colon ? controls->selected : "";
    g_auto(GStrv) lines = g_strsplit(controls->editor.line->str, "\n", -1);

    for (char **line = lines; *line; line++)
        if (**line)
            g_queue_push_tail(&controls->pasted, g_strdup(*line));
    return controls->pasted.length > 0 ? g_queue_pop_head(&controls->pasted) : g_strdup(otherwise);
}

/* While something is typed, `?` is a character and Esc erases the line. */
static const char *find_shortcut(const Controls *controls, int code)
{
    if (controls_are_typing(controls) && (code == '?' || code == KEY_ESCAPE))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if ((code == shortcuts[i].code || code == shortcuts[i].other_code) &&
            controls->question->shortcuts & shortcuts[i].shortcut)
            return shortcuts[i].word;
    return NULL;
}

Response controls_press(Controls *controls, Key key, char **line)
{
    const char *shortcut = find_shortcut(controls, key.code);
    const gboolean picks_word = controls->question->choices && controls->pasted.length == 0 &&
                                (key.code == KEY_CLICK || !controls_are_typing(controls));

    if (key.code != KEY_NOTHING)
        g_clear_pointer(&controls->completions, g_free);
    if (press_to_scroll(controls, key.code))
        return RESPONSE_LINE;
    if (shortcut)
        *line = g_strdup(shortcut);
    else if (key.code == KEY_ENTER)
        *line = finish_line(controls);
    else if (key.code == KEY_CLICK || key.code == KEY_RIGHT_CLICK)
        *line = g_strdup(click(controls, key));
    else if (controls_are_typing(controls))
        press_to_edit(controls, key);
    else
        *line = g_strdup(press_to_steer(controls, key));
    if (*line) {
        editor_replace(&controls->editor, "");
        controls->has_colon = FALSE;
    }
    return shortcut || picks_word ? RESPONSE_SHORTCUT : RESPONSE_LINE;
}

GStrv controls_list_keys(const Controls *controls)
{
    static const char *const uses[] = {[ARROWS_SCROLL] = "scroll",
                                       [ARROWS_CHOOSE] = "choose",
                                       [ARROWS_POINT] = "point",
                                       [ARROWS_MOVE] = "move"};
    const Question *question = controls->question;
    const Scroll *scroll = &controls->scroll;
    const json_t *board = controls->arrows == ARROWS_POINT ? controls->board.part : NULL;
    const char *verb = question->is_review ? "done" : jsontext_get_string(board, "move_name");
    const char *other = jsontext_get_string(board, "other_name");
    const char *other_key = jsontext_get_string(board, "other_key");
    const gboolean is_wide = scroll->across.count < scroll->across.total;
    const gboolean is_tall = scroll->down.count < scroll->down.total;
    const gboolean is_vi = controls->has_vi_keys && !question->wants_file;
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();

    if (strchr(controls->editor.line->str, '\n'))
        g_strv_builder_add_many(keys, "Enter", "takes the lines in turn", "Esc", "drops them",
                                NULL);
    if (question->is_review)
        g_strv_builder_add_many(keys, is_vi ? "h l" : "←→", "step", is_vi ? "k j" : "↑↓",
                                "mistakes", NULL);
    if (question->wants_file)
        g_strv_builder_add_many(keys, "Tab", "complete", NULL);
    if (other && other_key)
        g_strv_builder_add_many(keys, *other_key == ' ' ? "Space" : other_key, other, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        if (question->shortcuts & shortcuts[i].shortcut)
            g_strv_builder_add_many(keys, shortcuts[i].name,
                                    shortcuts[i].shortcut == SHORTCUT_RETRY && COLS < ROOM_FOR_KEYS
                                        ? "try again"
                                        : shortcuts[i].word,
                                    NULL);
    if (!question->is_review && (controls->arrows != ARROWS_SCROLL || is_wide || is_tall))
        g_strv_builder_add_many(keys, is_vi ? "hjkl" : "Arrows", uses[controls->arrows], NULL);
    if (controls->selected || verb)
        g_strv_builder_add_many(keys, "Enter", verb ? verb : "go", NULL);
    if (is_tall)
        g_strv_builder_add_many(keys, range_hides_end(scroll->down) ? "PgDn" : "PgUp", "more",
                                NULL);
    if (is_wide && controls->arrows != ARROWS_SCROLL)
        g_strv_builder_add_many(keys, "Shift-arrows", "scroll", NULL);
    if (question->is_review)
        g_strv_builder_add_many(keys, "Home End", "jump", NULL);
    if (is_vi || other)
        g_strv_builder_add_many(keys, ":", "type", NULL);
    g_strv_builder_add_many(keys, "Ctrl-C", "leave", NULL);
    return g_strv_builder_end(keys);
}
