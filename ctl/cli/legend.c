#include "legend.h"

#include "common/text.h"

#include <string.h>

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

void legend_append_styled(GString *out, const char *style, const char *text)
{
    static const struct {
        const char *name;
        int code;
    } attributes[] = {
        {"bold", 1},    {"dim", 2},   {"reverse", 7},  {"red", 31},  {"green", 32},
        {"yellow", 33}, {"blue", 34}, {"magenta", 35}, {"cyan", 36}, {"white", 37},
    };
    const gsize start = out->len;

    for (gsize i = 0; style && i < G_N_ELEMENTS(attributes); i++)
        if (strstr(style, attributes[i].name))
            g_string_append_printf(out, "\033[%dm", attributes[i].code);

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
            legend_append_styled(out, jsontext_get_string(legend_find(legend, *word), "style"),
                                 *word);
            rest += gap + strlen(*word);
        }
        text_append_escaped(out, rest, "\t");
        if (line[1])
            g_string_append_c(out, '\n');
    }
}
