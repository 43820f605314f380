#include "prose.h"

#include "common/text.h"

enum {
    TAB_WIDTH = 8,
    DEEPEST_INDENT = 4, /* of a line that is wrapped */
};

static int width_at(const char *text)
{
    const gunichar character = g_utf8_get_char(text);

    if (g_unichar_iszerowidth(character))
        return 0;
    return g_unichar_iswide(character) ? 2 : 1;
}

int prose_width(const char *text)
{
    int width = 0;

    for (; *text; text = g_utf8_next_char(text))
        width += width_at(text);
    return width;
}

void prose_wrap(GString *out, const char *text, int width, int indent)
{
    gboolean is_first = TRUE;
    int column = 0;

    for (int gap = 0; text[gap = (int)strspn(text, " ")] != '\0'; is_first = FALSE) {
        g_autofree char *word = g_strndup(text + gap, strcspn(text + gap, " "));

        text += gap + strlen(word);
        if (!is_first && column + gap + prose_width(word) > width) {
            g_string_append_c(out, '\n');
            column = 0;
            gap = indent;
        }
        g_string_append_printf(out, "%*s%s", gap, "", word);
        column += gap + prose_width(word);
    }
    g_string_append_c(out, '\n');
}

void prose_crop(GString *text, int width)
{
    static const char dots[] = "...";
    const char *end = text->str;

    if (prose_width(text->str) <= width)
        return;
    for (int room = width - (int)strlen(dots); (room -= width_at(end)) >= 0;)
        end = g_utf8_next_char(end);
    g_string_append(g_string_truncate(text, end - text->str), dots);
}

/* Half of a wide character becomes a space. */
char *prose_slice(const char *text, int skipped, int width)
{
    for (; *text && skipped > 0; text = g_utf8_next_char(text))
        skipped -= width_at(text);

    const int padding = MAX(-skipped, 0);
    const char *end = text;
    for (int room = width - padding; *end && (room -= width_at(end)) >= 0;)
        end = g_utf8_next_char(end);
    return g_strdup_printf("%*s%.*s", padding, "", (int)(end - text), text);
}

static gboolean is_small_letter(const char *text)
{
    return g_unichar_isalpha(g_utf8_get_char(text)) && !g_unichar_isupper(g_utf8_get_char(text));
}

gboolean prose_is_words(const char *line)
{
    for (; *line; line = g_utf8_next_char(line))
        if (is_small_letter(line) && is_small_letter(g_utf8_next_char(line)))
            return TRUE;
    return FALSE;
}

static void append_without_tabs(GString *out, const char *line)
{
    g_auto(GStrv) cells = g_strsplit(line, "\t", -1);

    for (char **cell = cells; *cell; cell++) {
        text_append_escaped(out, *cell, "");
        if (cell[1])
            g_string_append_printf(out, "%*s", TAB_WIDTH - prose_width(out->str) % TAB_WIDTH, "");
    }
}

char *prose_fit(const char *text, int width, gboolean flows)
{
    g_autofree char *whole = g_strchomp(g_strdup(text ? text : ""));
    g_auto(GStrv) lines = g_strsplit(whole, "\n", -1);
    GString *out = g_string_new(NULL);

    for (char **line = lines; *line; line++) {
        g_autoptr(GString) paragraph = g_string_new(NULL);

        append_without_tabs(paragraph, *line);
        if (prose_width(paragraph->str) <= width || !prose_is_words(paragraph->str)) {
            text_append_line(out, paragraph->str);
            continue;
        }

        const int indent = (int)strspn(paragraph->str, " ");
        const int kept = MIN(indent, DEEPEST_INDENT);
        while (flows && line[1] && g_ascii_isgraph(line[1][0]) && indent == 0)
            append_without_tabs(g_string_append_c(paragraph, ' '), *++line);
        prose_wrap(out, paragraph->str + indent - kept, width, kept);
    }
    return g_string_free(out, FALSE);
}
