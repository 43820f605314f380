#include "output.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "common/stdfds.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    USUAL_COLUMNS = 80,
    LONGEST_LIST = 240, /* bytes of legal moves that a person is shown in full */
    FEW_MOVES = 6,
};

gboolean output_wants_color(const Invocation *invocation)
{
    const char *choice = invocation->values[OPT_COLOR];
    const char *no_color = g_getenv("NO_COLOR");

    if (choice && !g_str_equal(choice, "auto"))
        return g_str_equal(choice, "always");
    return !(no_color && *no_color) && stdfds_is_terminal(STDOUT_FILENO);
}

int output_columns(void)
{
    const char *variable = g_getenv("COLUMNS");
    struct winsize size = {0};
    guint64 columns = USUAL_COLUMNS;

    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
        return size.ws_col;
    if (variable)
        g_ascii_string_to_unsigned(variable, 10, 1, G_MAXINT16, &columns, NULL);
    return (int)columns;
}

/* By the locale's name: it need not be installed here for the terminal to use it, as over ssh. */
gboolean output_is_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};

    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++) {
        const char *locale = g_getenv(variables[i]);

        if (locale && *locale)
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
    }
    return FALSE;
}

/* Not g_print(), which would turn what is not ASCII into question marks in the C locale. */
void output_write(const GString *text)
{
    fwrite(text->str, 1, text->len, stdout);
}

gboolean output_flush(GError **error)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(error, FAILURE_FILE, "cannot write to standard output: %s", g_strerror(errno));
    return TRUE;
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

json_t *output_error_as_json(const GError *error)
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

char *output_describe_error(const GError *error)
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

void output_report(const GError *error, gboolean as_json)
{
    g_autoptr(json_t) json = output_error_as_json(error);
    g_autofree char *words = output_describe_error(error);
    g_autoptr(GString) line = g_string_new(NULL);

    if (as_json)
        jsontext_value(line, json);
    else
        g_string_printf(line, "gamectl: %s", words);
    fflush(stdout);
    fprintf(stderr, "%s\n", line->str);
}
