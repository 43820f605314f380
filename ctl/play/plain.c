/* Line by line, for pipes, screen readers and simple terminals. */
#include "frontend.h"

#include "cli/legend.h"
#include "common/text.h"
#include "streams/input.h"
#include "streams/output.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    Frontend frontend;
    gboolean in_color;
    LineBuffer input;
} Plain;

static void append_lines(GString *out, const char *text)
{
    if (text) {
        text_append_escaped(out, text, "\n");
        g_string_append_c(out, '\n');
    }
}

static void show(const Plain *plain, const Question *question)
{
    const char *text =
        question->view ? jsontext_get_string(question->view, "text") : question->page;
    g_autoptr(GString) out = g_string_new(NULL);

    if (text && !question->is_repeat) {
        g_string_append_c(out, '\n');
        legend_paint(out, plain->in_color ? json_object_get(question->rules, "legend") : NULL,
                     text);
        if (question->view && question->page)
            legend_paint(g_string_append_c(out, '\n'), NULL, question->page);
        if (question->page)
            g_string_append_c(out, '\n');
    }
    append_lines(out, question->summary);
    append_lines(out, question->notice);
    if (question->view && question->is_repeat) {
        g_autofree char *whole = g_strchomp(g_strdup(text));
        const char *last_break = strrchr(whole, '\n');

        text_append_escaped(out, last_break ? last_break + 1 : whole, "");
        g_string_append_c(out, '\n');
    }
    text_append_escaped(out, question->prompt ? question->prompt : ">", "");
    output_write(g_string_append_c(out, ' '));
}

static Response ask(Frontend *frontend, const Question *question, G_GNUC_UNUSED int watched_fd,
                    char **answer, GError **error)
{
    Plain *plain = (Plain *)frontend;
    char *line = NULL;

    show(plain, question);
    if (!output_flush(error) || !input_read_line(&plain->input, &line, error))
        return RESPONSE_NONE;

    /* A terminal has echoed the Enter; nothing else has. */
    if (!line || !isatty(STDIN_FILENO))
        output_printf("\n");
    *answer = g_strdup(line);
    return line ? RESPONSE_LINE : RESPONSE_NONE;
}

static void plain_close(Frontend *frontend, const GString *farewell)
{
    output_write(farewell);
    line_buffer_clear(&((Plain *)frontend)->input);
    g_free(frontend);
}

Frontend *plain_frontend_new(gboolean in_color)
{
    Plain *plain = g_new(Plain, 1);

    *plain = (Plain){.frontend = {.ask = ask, .close = plain_close}, .in_color = in_color};
    return &plain->frontend;
}
