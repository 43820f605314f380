#include "wrap.h"

#include "cli/prose.h"
#include "common/text.h"

enum {
    TAB_WIDTH = 8,
    HANG = 2, /* of the lines after a list's term */
};

/* Escaped, and with spaces for tabs. */
static GStrv split_lines(const char *text)
{
    g_autofree char *whole = g_strchomp(g_strdup(text ? text : ""));
    GStrv lines = g_strsplit(whole, "\n", -1);

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "\t", -1);
        GString *spaced = g_string_new(NULL);

        for (char **cell = cells; *cell; cell++) {
            text_append_escaped(spaced, *cell, "");
            g_string_append_printf(spaced, "%*s", TAB_WIDTH - prose_width(spaced->str) % TAB_WIDTH,
                                   "");
        }
        g_free(*line);
        *line = g_strchomp(g_string_free(spaced, FALSE));
    }
    return lines;
}

int wrap_width(const char *text)
{
    g_auto(GStrv) lines = split_lines(text);
    int width = 0;

    for (char **line = lines; *line; line++)
        width = MAX(width, prose_width(*line));
    return width;
}

static int indent_of(const char *line)
{
    return (int)strspn(line, " ");
}

/* Of a list, which has a gap after each term; or a row of cells below such an item. */
static gboolean is_item(const char *line)
{
    return strstr(line + indent_of(line), "  ") != NULL;
}

static gboolean is_small_letter(const char *text)
{
    return g_unichar_isalpha(g_utf8_get_char(text)) && !g_unichar_isupper(g_utf8_get_char(text));
}

/* The words in a picture are in capitals. */
static gboolean is_prose(const char *line)
{
    for (; *line; line = g_utf8_next_char(line))
        if (is_small_letter(line) && is_small_letter(g_utf8_next_char(line)))
            return TRUE;
    return FALSE;
}

/* A paragraph goes on at the margin, and an item of a list further in than it began. Lines that are
 * indented alike go on only in the middle of a sentence. */
static gboolean continues(const char *first, char *const *line)
{
    if (!*line || !is_prose(*line) || is_item(*line) || indent_of(*line) < indent_of(first))
        return FALSE;
    if (indent_of(first) == 0)
        return indent_of(*line) == 0;
    return indent_of(*line) > indent_of(first) || !g_str_has_suffix(line[-1], ".");
}

/* A row of cells gets a line for each. */
static void append_wrapped(GString *out, const char *line, int columns)
{
    if (!is_item(line) || indent_of(line) <= HANG) {
        prose_wrap(out, line, columns, indent_of(line) + (is_item(line) ? HANG : 0));
        return;
    }

    g_auto(GStrv) cells = g_regex_split_simple("  +", line + indent_of(line), 0, 0);
    for (char **cell = cells; *cell; cell++) {
        g_autofree char *indented = g_strdup_printf("%*s%s", 2 * HANG, "", *cell);

        prose_wrap(out, indented, columns, 2 * HANG);
    }
}

/* Returns the line after the paragraph, which keeps its own line breaks if it fits. */
static char **append_paragraph(GString *out, char **first, int columns, gboolean flows)
{
    g_autoptr(GString) joined = g_string_new(*first);
    int width = prose_width(*first);
    char **end = first + 1;

    for (; flows && is_prose(*first) && continues(*first, end); end++) {
        g_string_append_printf(joined, " %s", *end + indent_of(*end));
        width = MAX(width, prose_width(*end));
    }
    if (width > columns && is_prose(*first)) {
        append_wrapped(out, joined->str, columns);
        return end;
    }
    for (; first < end; first++)
        text_append_line(out, *first);
    return end;
}

static char *wrap(const char *text, int columns, gboolean flows)
{
    g_auto(GStrv) lines = split_lines(text);
    GString *out = g_string_new(NULL);

    for (char **line = lines; *line;)
        line = append_paragraph(out, line, columns, flows);
    return g_string_free(out, FALSE);
}

char *wrap_figures(const char *text, int columns)
{
    return wrap(text, columns, FALSE);
}

char *wrap_page(const char *text, int columns)
{
    return wrap(text, columns, TRUE);
}

char *wrap_sentences(const char *text, int columns)
{
    g_auto(GStrv) lines = split_lines(text);
    GString *out = g_string_new(NULL);

    for (char **line = lines; *line; line++)
        prose_wrap(out, *line, columns, indent_of(*line));
    return g_string_free(out, FALSE);
}

char *wrap_turn_table(const char *text, int columns)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GString) out = g_string_new(NULL);
    guint cells = 0;

    for (char **line = lines; *line; line++) {
        if (strchr(*line, '\t')) {
            g_ptr_array_add(rows, g_strsplit(*line, "\t", -1));
            cells = MAX(cells, g_strv_length(rows->pdata[rows->len - 1]));
        } else if (**line) {
            text_append_line(out, *line);
        }
    }
    if (rows->len <= cells || (int)(rows->len - 1) * TAB_WIDTH >= columns)
        return NULL;
    for (guint x = 0; x < cells; x++) {
        for (guint y = 0; y < rows->len; y++) {
            char **row = rows->pdata[y];

            g_string_append(out, x < g_strv_length(row) ? row[x] : "");
            g_string_append_c(out, y + 1 < rows->len ? '\t' : '\n');
        }
    }
    return g_strdup(out->str);
}
