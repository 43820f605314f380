#include "mapfaults.h"

#include "maplines.h"

#include <string.h>

static gboolean is_padding(char c)
{
    return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '>';
}

/* `#ZNGH#` and `# 4 4 #` are, and the `# My map #` of a boxed comment is not. */
static gboolean is_bordered_row(const char *start, const char *end)
{
    gboolean has_data = FALSE;
    gboolean has_padding = FALSE;
    gboolean has_word = FALSE;

    while (start < end && is_padding(*start))
        start++;
    while (start < end && is_padding(end[-1]))
        end--;
    if (start == end || *start != '#' || end[-1] != '#')
        return FALSE;
    for (const char *c = start; c < end; c++) {
        has_data |= g_ascii_isalnum(*c) || *c == '.';
        has_padding |= is_padding(*c);
        has_word |= g_ascii_isalpha(c[0]) && g_ascii_isalpha(c[1]);
    }
    return has_data && !(has_padding && has_word);
}

guint map_find_hash_border(const char *text)
{
    guint first = 0;

    if (!strchr(text, '#'))
        return 0;
    for (guint line = 1; *text; line++) {
        const char *end = text;

        while (*end && *end != '\n' && *end != '\r')
            end++;
        if (is_bordered_row(text, end)) {
            if (first > 0)
                return first;
            first = line;
        } else if (end > text) {
            first = 0;
        }
        text = map_next_line(end);
    }
    return 0;
}

static gboolean is_in_number(char c)
{
    return g_ascii_isdigit(c) || c == ',' || c == '.';
}

/* Returns whether the digits, commas and points from `start` to `end` were one decimal. */
static gboolean mend_number(char *start, char *end)
{
    char *comma = start + strspn(start, "0123456789");
    const gssize decimals = end - comma - 1;

    if (comma == start || *comma != ',' || decimals < 1 ||
        (gssize)strspn(comma + 1, "0123456789") != decimals)
        return FALSE;
    *comma = '.';
    memset(comma + 1, '0', decimals);
    return TRUE;
}

char *map_mend_decimal_commas(const char *text, guint *line)
{
    g_autofree char *mended = g_strdup(text);
    guint number = 1;

    *line = 0;
    for (char *c = mended; *c;) {
        char *start = c;

        while (is_in_number(*c))
            c++;
        if (c > start && mend_number(start, c) && *line == 0)
            *line = number;
        if (*c == '#')
            c += strcspn(c, "\r\n");
        number += *c == '\n' || *c == '\r';
        c = (char *)map_next_line(c);
    }
    return *line > 0 ? g_steal_pointer(&mended) : NULL;
}
