/* A screen that redraws in place, and takes keys as they are pressed. */
#include "layout.h"
#include "paths.h"
#include "terminfo.h"

#include "cli/fields.h"

#include <string.h>

typedef struct {
    Frontend frontend;
    gboolean in_color;
    Keys keys;
    Editor editor;
    GQueue pasted;   /* the lines of a paste that wait for their questions */
    char *choices;   /* the names that Tab could not choose between, or NULL */
    gboolean steers; /* the game has had moves named like the arrow keys */
    gboolean was_interrupted;
    Scroll board;
    Scroll page;
} Screen;

static const char *const arrow_moves[] = {"up", "down", "right", "left", NULL}; /* from KEY_UP */

static gboolean has_arrow_move(const json_t *view)
{
    const json_t *moves = json_object_get(view, "moves");

    for (gsize i = 0; i < json_array_size(moves); i++)
        if (g_strv_contains(arrow_moves, json_string_value(json_array_get(moves, i))))
            return TRUE;
    return FALSE;
}

static gboolean is_arrow(gunichar key)
{
    return key >= KEY_UP && key <= KEY_LEFT;
}

static Scroll *scroll_of(Screen *screen, const Scene *scene)
{
    return scene->view ? &screen->board : &screen->page;
}

static void draw(Screen *screen, const Scene *scene)
{
    const Controls controls = {
        .editor = &screen->editor, .steers = screen->steers, .scroll = scroll_of(screen, scene)};
    Scene shown = *scene;

    if (screen->choices)
        shown.notice = screen->choices;

    const Frame frame = layout_scene(&shown, &controls, terminal_size());
    terminal_draw(&frame, screen->in_color);
    g_ptr_array_unref(frame.lines);
}

/* FALSE if it is no key that scrolls. Those that also edit do so only while nothing is typed. */
static gboolean press_to_scroll(Scroll *scroll, gunichar key, gboolean is_empty)
{
    if (!scroll_hides_any(scroll))
        return FALSE;
    if (is_empty && is_arrow(key))
        key += KEY_SHIFT_UP - KEY_UP;

    if (key == KEY_SHIFT_UP || key == KEY_SHIFT_DOWN)
        scroll->down.offset += key == KEY_SHIFT_UP ? -1 : 1;
    else if (key == KEY_SHIFT_LEFT || key == KEY_SHIFT_RIGHT)
        scroll->across.offset += key == KEY_SHIFT_LEFT ? -1 : 1;
    else if (key == KEY_PAGE_UP || key == KEY_PAGE_DOWN)
        scroll->down.offset += key == KEY_PAGE_UP ? -scroll->down.count : scroll->down.count;
    else if (is_empty && (key == KEY_HOME || key == KEY_END))
        scroll->across.offset += key == KEY_HOME ? -scroll->across.count : scroll->across.count;
    else
        return FALSE;
    return TRUE;
}

static void complete_file(Screen *screen)
{
    g_autofree char *completed = path_complete(screen->editor.line->str, &screen->choices);

    if (completed)
        editor_replace(&screen->editor, completed);
}

/* Returns the first of the lines that were typed or pasted; the others wait. */
static char *finish_line(Screen *screen)
{
    g_autofree char *typed = editor_finish(&screen->editor);
    g_auto(GStrv) lines = g_strsplit(typed, "\n", -1);

    for (char **line = lines; *line; line++)
        if (**line)
            g_queue_push_tail(&screen->pasted, g_strdup(*line));
    return screen->pasted.length > 0 ? g_queue_pop_head(&screen->pasted) : g_strdup("");
}

/* Returns the answer, if the key makes one. */
static char *press(Screen *screen, const Scene *scene, gunichar key)
{
    const gboolean is_empty = screen->editor.line->len == 0;
    Scroll *scroll = scroll_of(screen, scene);

    if (key != KEY_NONE)
        g_clear_pointer(&screen->choices, g_free);

    /* At the end of a match, one arrow too many must do nothing. */
    if (is_arrow(key) && is_empty && scene->view && screen->steers)
        return view_is_playing(scene->view) ? g_strdup(arrow_moves[key - KEY_UP]) : NULL;
    if (key == KEY_ENTER && is_empty && !scene->view && span_hides_end(scroll->down))
        key = KEY_PAGE_DOWN;

    if (key == KEY_ENTER)
        return finish_line(screen);
    if (key == KEY_TAB && scene->wants_file)
        complete_file(screen);
    else if (!press_to_scroll(scroll, key, is_empty))
        editor_press(&screen->editor, key);
    return NULL;
}

static void enter_scene(Screen *screen, const Scene *scene)
{
    screen->steers |= has_arrow_move(scene->view);
    if (scene->is_refusal || (scene->view && !view_is_playing(scene->view)))
        g_queue_clear_full(&screen->pasted, g_free);

    /* A board with no player stays where it was scrolled to. */
    if (!scene->is_repeat && (!scene->view || screen->board.follows_player))
        *scroll_of(screen, scene) = (Scroll){0};
}

static Answer ask(Frontend *frontend, const Scene *scene, int watched_fd, char **line,
                  G_GNUC_UNUSED GError **error)
{
    Screen *screen = (Screen *)frontend;

    enter_scene(screen, scene);
    if (!screen->was_interrupted || !scene->is_repeat)
        draw(screen, scene);
    screen->was_interrupted = FALSE;
    for (*line = g_queue_pop_head(&screen->pasted); !*line;) {
        const gunichar key = terminal_read_key(&screen->keys, watched_fd);

        if (key == KEY_WATCHED) {
            screen->was_interrupted = TRUE;
            return ANSWER_INTERRUPTED;
        }
        if (key == KEY_HANG_UP || (key == KEY_CONTROL('d') && screen->editor.line->len == 0))
            return ANSWER_NONE;
        *line = press(screen, scene, key);

        /* Text that comes in a burst is drawn once. Other keys need to know what the last did. */
        if (!*line && !((screen->keys.in_paste || g_unichar_isprint(key)) && terminal_has_input()))
            draw(screen, scene);
    }
    return ANSWER_LINE;
}

static void screen_free(Frontend *frontend)
{
    Screen *screen = (Screen *)frontend;

    terminal_release();
    keys_clear(&screen->keys);
    editor_clear(&screen->editor);
    g_queue_clear_full(&screen->pasted, g_free);
    g_free(screen->choices);
    g_free(screen);
}

Frontend *screen_frontend_new(gboolean in_color)
{
    if (!terminfo_load())
        return NULL;

    Screen *screen = g_new(Screen, 1);
    *screen = (Screen){.frontend = {.ask = ask, .free = screen_free, .redraws = TRUE},
                       .in_color = in_color};
    keys_init(&screen->keys);
    editor_init(&screen->editor);
    return &screen->frontend;
}
