/* A screen that redraws in place, and takes keys as they are pressed. */
#include "layout.h"

#include "streams/output.h"

typedef struct {
    Frontend frontend;
    gboolean in_color;
    gboolean was_interrupted;
    Controls controls;
} Screen;

static Response read_answer(Screen *screen, int watched_fd, char **line)
{
    Controls *controls = &screen->controls;

    for (;;) {
        const Key key = terminal_read_key(watched_fd);

        if (key.code == KEY_WATCHED)
            return RESPONSE_INTERRUPTED;
        if (key.code == KEY_LEAVE ||
            (key.code == KEY_CONTROL('d') && controls->editor.line->len == 0))
            return RESPONSE_NONE;
        if (key.code == KEY_CONTROL('l'))
            clearok(curscr, TRUE);

        const Response response = controls_press(controls, key, line);
        if (*line)
            return response;
        if (controls->question->is_offline && key.code != KEY_NOTHING)
            return RESPONSE_INTERRUPTED;

        /* Text that comes in a burst is drawn once. Other keys need to know what the last did. */
        if (!(key.character || key.code == KEY_PASTED_BREAK) || !terminal_has_input())
            layout_draw(controls, screen->in_color);
    }
}

static Response ask(Frontend *frontend, const Question *question, int watched_fd, char **line,
                    G_GNUC_UNUSED GError **error)
{
    Screen *screen = (Screen *)frontend;
    Response response = RESPONSE_LINE;

    terminal_enter();
    if (!screen->was_interrupted || !question->is_repeat)
        controls_begin(&screen->controls, question);
    screen->controls.question = question;
    layout_draw(&screen->controls, screen->in_color);
    *line = g_queue_pop_head(&screen->controls.pasted);
    if (!*line)
        response = read_answer(screen, watched_fd, line);
    screen->was_interrupted = response == RESPONSE_INTERRUPTED;
    terminal_leave();
    return response;
}

static void screen_close(Frontend *frontend, const GString *farewell)
{
    terminal_release();
    output_write(farewell);
    controls_clear(&((Screen *)frontend)->controls);
    g_free(frontend);
    terminal_heed_interrupt();
}

Frontend *screen_frontend_new(gboolean in_color, gboolean has_vi_keys)
{
    if (!terminal_is_able())
        return NULL;

    Screen *screen = g_new(Screen, 1);
    *screen = (Screen){.frontend = {.ask = ask, .close = screen_close, .redraws = TRUE},
                       .in_color = in_color};
    controls_init(&screen->controls, has_vi_keys);
    return &screen->frontend;
}
