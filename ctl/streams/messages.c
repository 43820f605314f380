#include "messages.h"

#include "output.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "common/stdfds.h"
#include "common/text.h"

enum {
    LONGEST_LIST = 240, /* bytes of legal moves that a person is shown in full */
    FEW_MOVES = 6,
};

static gboolean in_json;
static int shows_progress; /* atomic, since eval's jobs may warn */

void messages_use_json(gboolean is_wanted)
{
    in_json = is_wanted;
}

gboolean progress_can_show(void)
{
    return stdfds_is_terminal(STDERR_FILENO);
}

void progress_show(const char *line)
{
    g_autofree char *shown = text_escaped(line);

    if (!progress_can_show())
        return;
    stdfds_printf(STDERR_FILENO, "\r%s\033[K", shown);
    g_atomic_int_set(&shows_progress, TRUE);
}

void progress_clear(void)
{
    if (g_atomic_int_compare_and_exchange(&shows_progress, TRUE, FALSE))
        stdfds_printf(STDERR_FILENO, "\r\033[K");
}

/* Takes over `json`. */
static void print_message(json_t *json, const char *label, const char *words)
{
    g_autoptr(GString) line = g_string_new(NULL);

    if (in_json)
        jsontext_line(line, json);
    else
        g_string_printf(line, "gamectl: %s%s\n", label, words);
    json_decref(json);
    progress_clear();
    stdfds_write(STDERR_FILENO, line->str, line->len);
}

void message_warn(Gravity gravity, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    g_autofree char *words = text_escaped(raw);
    print_message(json_pack("{s{ss}}", "warning", "message", words),
                  gravity == WARNING ? "warning: " : "", words);
}

static json_t *legal_moves(const GError *error)
{
    json_t *moves = json_array();

    for (const char *line = failure_moves(error); line && *line;) {
        const gsize length = strcspn(line, "\n");

        json_array_append_new(moves, json_stringn(line, length));
        line += length + (line[length] != '\0');
    }
    return moves;
}

json_t *message_as_json(const GError *error)
{
    g_autofree char *message = failure_message(error);
    json_t *details = json_pack("{ss ss}", "name", failure_name(error), "message", message);

    if (failure_line(error) > 0)
        json_object_set_new(details, "line", json_integer(failure_line(error)));
    if (failure_reason(error)) {
        json_object_set_new(details, "reason", json_from_word(failure_reason(error)));
        json_object_set_new(details, "moves", legal_moves(error));
    }
    return json_pack("{so}", "error", details);
}

char *message_describe(const GError *error)
{
    const char *reason = failure_reason(error);
    g_autoptr(json_t) moves = legal_moves(error);
    /* What stands before the reason, such as a line's number, stays. */
    const char *place = reason ? strstr(error->message, reason) : NULL;

    if (!place || json_array_size(moves) <= FEW_MOVES ||
        strlen(failure_moves(error)) <= LONGEST_LIST)
        return failure_message(error);

    g_autoptr(GError) brief = g_error_new(FAILURE, error->code, "%.*s%s" LEGAL_MOVES_ARE,
                                          (int)(place - error->message), error->message, reason);
    for (gsize i = 0; i < FEW_MOVES; i++)
        failure_append(&brief, "%s, ", json_string_value(json_array_get(moves, i)));
    failure_append(&brief, "and %zu more; `gamectl moves` lists them",
                   json_array_size(moves) - FEW_MOVES);
    return failure_message(brief);
}

void message_error(const GError *error)
{
    g_autofree char *words = message_describe(error);

    output_flush(NULL);
    print_message(message_as_json(error), "", words);
}

void progress_show_share(const char *doing, const json_t *done)
{
    g_autofree char *line =
        json_is_number(done) ? g_strdup_printf("%s: %.0f%%", doing, 100 * json_number_value(done))
                             : g_strdup_printf("%s...", doing);

    progress_show(line);
}
