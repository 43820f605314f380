#include "output.h"

#include "common/failure.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

gboolean output_is_capable_terminal(int fd)
{
    const char *term = g_getenv("TERM");

    return term && *term && !g_str_equal(term, "dumb") && isatty(fd);
}

gboolean output_wants_color(const Invocation *invocation)
{
    const char *choice = invocation->values[OPT_COLOR];
    const char *no_color = g_getenv("NO_COLOR");

    if (choice && !g_str_equal(choice, "auto"))
        return g_str_equal(choice, "always");
    return !(no_color && *no_color) && output_is_capable_terminal(STDOUT_FILENO);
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

json_t *output_error_as_json(const GError *error)
{
    g_autofree char *message = failure_message(error);
    json_t *details = json_pack("{ss ss}", "name", failure_name(error), "message", message);

    if (failure_line(error) > 0)
        json_object_set_new(details, "line", json_integer(failure_line(error)));
    return json_pack("{so}", "error", details);
}

void output_report(const GError *error, gboolean as_json)
{
    g_autoptr(json_t) json = output_error_as_json(error);
    g_autoptr(GString) line = g_string_new(NULL);

    if (as_json)
        jsontext_value(line, json);
    else
        g_string_printf(line, "gamectl: %s",
                        jsontext_get_string(json_object_get(json, "error"), "message"));
    fflush(stdout);
    fprintf(stderr, "%s\n", line->str);
}
