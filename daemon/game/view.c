#include "view.h"

#include "common/failure.h"
#include "common/text.h"

enum {
    KEPT_SCRATCH = 64 * 1024,
};

static gboolean write_state(GString *out, Replay *replay, ViewDetail detail, GError **error)
{
    if (detail == VIEW_UNDRAWN) {
        jsontext_literal(out, "{}");
        return TRUE;
    }
    g_string_append_c(out, '{');
    replay->game->describe(host_enter(&replay->host, IN_DESCRIBE, out), replay->state);
    g_string_append_c(out, '}');
    return host_leave(&replay->host, error);
}

static gboolean draw(GString *text, Replay *replay, ViewDetail detail, GError **error)
{
    if (detail == VIEW_UNDRAWN) {
        g_string_append(text, "The game's plugin cannot draw this turn.\n");
        return TRUE;
    }
    replay->game->draw(host_enter(&replay->host, IN_DRAW, NULL), replay->state,
                       detail == VIEW_BRIEF ? GAMED_DRAW_BRIEF : GAMED_DRAW_FULL, text);
    return host_leave(&replay->host, error);
}

/* The messages, an empty line, and what the game draws; after `exit` its question is moot. */
static gboolean compose_text(GString *text, Replay *replay, ViewDetail detail, GError **error)
{
    const GString *messages = replay->host.messages;

    if (replay->progress.status != STATUS_QUIT && !draw(text, replay, detail, error))
        return FALSE;
    if (text->len > 0 && messages->len > 0)
        g_string_prepend_c(text, '\n');
    g_string_prepend_len(text, messages->str, (gssize)messages->len);
    if (text->len == 0 || text->str[text->len - 1] != '\n')
        g_string_append_c(text, '\n');
    return TRUE;
}

gboolean view_write(GString *out, Replay *replay, ViewDetail detail, GError **error)
{
    static GString *scratch; /* one for the whole process, which has one thread */
    const gsize start = out->len;

    text_empty(&scratch, KEPT_SCRATCH);
    jsontext_literal(out, "{\"game\":");
    jsontext_string(out, replay->game->name);
    progress_write(out, &replay->progress);
    jsontext_literal(out, ",\"messages\":");
    jsontext_lines(out, replay->host.messages);

    jsontext_literal(out, ",\"state\":");
    if (!write_state(out, replay, detail, error) ||
        (detail != VIEW_UNDRAWN && !replay_list_moves(replay, scratch, error)))
        return FALSE;
    jsontext_literal(out, ",\"moves\":");
    jsontext_lines(out, scratch);

    if (detail == VIEW_BOTH) {
        if (!compose_text(g_string_truncate(scratch, 0), replay, VIEW_BRIEF, error))
            return FALSE;
        jsontext_literal(out, ",\"brief\":");
        jsontext_string_len(out, scratch->str, scratch->len);
    }
    if (!compose_text(g_string_truncate(scratch, 0), replay, detail, error))
        return FALSE;
    jsontext_literal(out, ",\"text\":");
    jsontext_string_len(out, scratch->str, scratch->len);
    g_string_append_c(out, '}');

    return text_is_utf8(out->str + start, out->len - start) ||
           host_fault(replay->game, "gave text that is not valid UTF-8", error);
}
