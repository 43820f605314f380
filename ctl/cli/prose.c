#include "prose.h"

#include <string.h>

int prose_width_at(const char *text)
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
        width += prose_width_at(text);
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
    for (int room = width - (int)strlen(dots); (room -= prose_width_at(end)) >= 0;)
        end = g_utf8_next_char(end);
    g_string_append(g_string_truncate(text, end - text->str), dots);
}
