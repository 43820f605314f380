#include "output.h"

#include "common/failure.h"
#include "common/stdfds.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    USUAL_COLUMNS = 80,
};

gboolean output_wants_color(const char *choice)
{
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
