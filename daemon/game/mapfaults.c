#include "mapfaults.h"

#include "maplines.h"

#include <string.h>

static gboolean is_padding(char c)
{
    return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '>';
}

typedef enum {
    ORDINARY,
    BLANK,
    HASH_RULE,    /* `######` */
    BORDERED_ROW, /* `#ZNGH#` or `# 4 4 #`, but not the `# My map #` of a boxed comment */
} Shape;

static Shape find_shape(const char *start, const char *end)
{
    gboolean has_data = FALSE;
    gboolean has_padding = FALSE;
    gboolean has_word = FALSE;

    while (start < end && is_padding(*start))
        start++;
    while (start < end && is_padding(end[-1]))
        end--;
    if (start == end)
        return BLANK;
    if (*start != '#' || end[-1] != '#')
        return ORDINARY;
    for (const char *c = start; c < end; c++) {
        has_data |= g_ascii_isalnum(*c) || *c == '.';
        has_padding |= is_padding(*c);
        has_word |= g_ascii_isalpha(c[0]) && g_ascii_isalpha(c[1]);
    }
    if (!has_data)
        return HASH_RULE;
    return has_padding && has_word ? ORDINARY : BORDERED_ROW;
}

static const char *find_line_end(const char *c)
{
    while (*c && *c != '\n' && *c != '\r')
        c++;
    return c;
}

guint map_find_hash_border(const char *text)
{
    Shape above = ORDINARY;
    guint top = 0;

    if (!strchr(text, '#'))
        return 0;
    for (guint line = 1; *text; line++) {
        const char *end = find_line_end(text);
        const Shape shape = find_shape(text, end);

        if (shape == BORDERED_ROW && above == BORDERED_ROW)
            return top;
        if (shape == HASH_RULE || (shape == BORDERED_ROW && above == ORDINARY))
            top = line;
        above = shape == BLANK ? above : shape;
        text = map_next_line(end);
    }
    return 0;
}

static gboolean is_error_cell(const char *c)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};

    for (gsize i = 0; i < G_N_ELEMENTS(errors); i++)
        if (c[1] == errors[i][1] && strncmp(c, errors[i], strlen(errors[i])) == 0)
            return TRUE;
    return FALSE;
}

guint map_find_error_cell(const char *text)
{
    if (!strchr(text, '#'))
        return 0;
    for (guint line = 1; *text; line++) {
        while (*text && *text != '#' && *text != '\n' && *text != '\r')
            text++;
        if (*text == '#' && is_error_cell(text))
            return line;
        text = map_next_line(find_line_end(text));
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
