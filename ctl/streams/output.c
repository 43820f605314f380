#include "output.h"

#include "common/failure.h"
#include "common/stdfds.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    USUAL_COLUMNS = 80,
    MOST_PENDING = 8192,
};

/* In the place of stdio's buffer, which is lost when a descriptor would block. */
static GString *pending;
static gsize most_pending;
static int write_error;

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

static void write_pending(void)
{
    if (pending && write_error == 0 && !stdfds_write(STDOUT_FILENO, pending->str, pending->len))
        write_error = errno;
    if (pending)
        g_string_truncate(pending, 0);
}

void output_write(const GString *text)
{
    if (!pending) {
        pending = g_string_new(NULL);
        most_pending = isatty(STDOUT_FILENO) ? 0 : MOST_PENDING;
    }
    g_string_append_len(pending, text->str, (gssize)text->len);
    if (pending->len > most_pending)
        write_pending();
}

void output_printf(const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    output_write(text);
}

gboolean output_flush(GError **error)
{
    write_pending();
    return write_error == 0 || fail(error, FAILURE_FILE, "cannot write to standard output: %s",
                                    g_strerror(write_error));
}

gboolean output_is_unread(void)
{
    return write_error == EPIPE;
}
