/* A style takes no column, and a wide character takes two. */
#include "lines.h"

#include "cli/legend.h"
#include "cli/prose.h"

#include <string.h>

GPtrArray *lines_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void lines_add(GPtrArray *lines, const char *style, const char *text)
{
    GString *line = g_string_new(NULL);

    legend_append_styled(line, *text ? style : NULL, text);
    g_ptr_array_add(lines, g_string_free(line, FALSE));
}

int lines_widest(const GPtrArray *lines)
{
    int widest = 0;

    for (guint i = 0; i < lines->len; i++)
        widest = MAX(widest, line_width(lines->pdata[i]));
    return widest;
}

void lines_put_beside(GPtrArray *lines, int column, const GPtrArray *right)
{
    for (guint i = 0; i < right->len; i++) {
        if (i == lines->len)
            lines_add(lines, NULL, "");

        GString *line = g_string_new(lines->pdata[i]);
        line_pad(line, column);
        g_free(lines->pdata[i]);
        lines->pdata[i] = g_string_free(g_string_append(line, right->pdata[i]), FALSE);
    }
}

static const char *next_of(const char *place)
{
    return *place == '\033' ? strchr(place, 'm') + 1 : g_utf8_next_char(place);
}

static int width_at(const char *place)
{
    return *place == '\033' ? 0 : prose_width_at(place);
}

int line_width(const char *line)
{
    int width = 0;

    for (; *line; line = next_of(line))
        width += width_at(line);
    return width;
}

void line_pad(GString *line, int width)
{
    for (int column = line_width(line->str); column < width; column++)
        g_string_append_c(line, ' ');
}

const char *line_after(const char *line, int width)
{
    for (; *line && width_at(line) <= width; line = next_of(line))
        width -= width_at(line);
    return line;
}

char *line_slice(const char *line, int first, int count)
{
    GString *slice = g_string_new(NULL);

    for (int column = 0; *line; line = next_of(line)) {
        const int end = column + width_at(line);

        if (*line == '\033' || (column >= first && end <= first + count))
            g_string_append_len(slice, line, next_of(line) - line);
        else if (column < first && end > first)
            g_string_append_c(slice, ' ');
        column = end;
    }
    return g_string_free(slice, FALSE);
}
