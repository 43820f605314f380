#include "legend.h"

#include "style.h"

#include "common/text.h"

static const char blanks[] = " \t";

const json_t *legend_find(const json_t *legend, const char *word)
{
    /* A pattern could match an escape sequence, which has no width on a board. */
    if (!text_is_printable(word))
        return NULL;
    for (gsize i = 0; i < json_array_size(legend); i++) {
        const json_t *entry = json_array_get(legend, i);
        const char *pattern = jsontext_get_string(entry, "pattern");

        if (pattern ? g_pattern_match_simple(pattern, word)
                    : g_strcmp0(jsontext_get_string(entry, "symbol"), word) == 0)
            return entry;
    }
    return NULL;
}

GStrv legend_split_row(const json_t *legend, const char *line)
{
    g_autoptr(GStrvBuilder) row = g_strv_builder_new();
    g_auto(GStrv) words = g_strsplit_set(line, blanks, -1);
    gboolean is_blank = TRUE;

    for (char **word = words; *word; word++) {
        if (**word == '\0')
            continue;
        if (!legend_find(legend, *word))
            return NULL;
        g_strv_builder_add(row, *word);
        is_blank = FALSE;
    }
    return is_blank ? NULL : g_strv_builder_end(row);
}

/* `side` is 3 for the foreground, and 4 for the background. */
static void append_color(GString *out, int side, int color)
{
    if (color != COLOR_OF_TERMINAL)
        g_string_append_printf(out, color < BASIC_COLORS ? "\033[%d%dm" : "\033[%d8;5;%dm", side,
                               color);
}

static void append_styled(GString *out, const char *words, const char *text)
{
    const char *term = g_getenv("TERM");
    const Style style =
        style_read(words, term && strstr(term, "256") ? INDEXED_COLORS : BASIC_COLORS);
    const gsize start = out->len;

    g_string_append(out, style.is_bold ? "\033[1m" : "");
    g_string_append(out, style.is_dim ? "\033[2m" : "");
    g_string_append(out, style.is_reverse ? "\033[7m" : "");
    append_color(out, 4, style.background);
    append_color(out, 3, style.foreground);

    const gboolean is_styled = out->len > start;
    text_append_escaped(out, text, "");
    if (is_styled)
        g_string_append(out, "\033[0m");
}

void legend_paint(GString *out, const json_t *legend, const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

    for (char **line = lines; *line; line++) {
        g_auto(GStrv) row = legend ? legend_split_row(legend, *line) : NULL;
        const char *rest = *line;

        for (char **word = row; word && *word; word++) {
            const gsize gap = strspn(rest, blanks);

            g_string_append_len(out, rest, (gssize)gap);
            append_styled(out, jsontext_get_string(legend_find(legend, *word), "style"), *word);
            rest += gap + strlen(*word);
        }
        text_append_escaped(out, rest, "\t");
        if (line[1])
            g_string_append_c(out, '\n');
    }
}
