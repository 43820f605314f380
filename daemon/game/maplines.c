#include "maplines.h"

#include <string.h>

enum {
    CONTROL_Z = 0x1a,
    ZERO_WIDTH_SPACE = 0x200b,
    LEFT_QUOTE = 0x201c,
    RIGHT_QUOTE = 0x201d,
    BYTE_ORDER_MARK = 0xfeff,
};

struct MapLines {
    char *text;       /* a copy, cut into words in place */
    GPtrArray *words; /* of all lines */
    GArray *lines;
    guint first_data;
};

static gboolean is_separator(gunichar c)
{
    return c == ',' || c == ';' || c == '"' || g_unichar_isspace(c) || c == LEFT_QUOTE ||
           c == RIGHT_QUOTE || c == ZERO_WIDTH_SPACE || c == BYTE_ORDER_MARK;
}

/* Returns how many words the line has. */
static guint split_words(char *line, GPtrArray *words)
{
    const guint before = words->len;
    gboolean in_word = FALSE;

    line[strcspn(line, "#")] = '\0';
    for (char *c = line; *c;) {
        char *next = g_utf8_next_char(c);
        const gboolean separates = is_separator(g_utf8_get_char(c));

        if (separates)
            *c = '\0';
        else if (!in_word)
            g_ptr_array_add(words, c);
        in_word = !separates;
        c = next;
    }
    return words->len - before;
}

static void split_lines(MapLines *lines)
{
    char *rest = lines->text;
    guint first_word = 0;

    for (guint number = 1; *rest; number++) {
        char *text = rest;
        char *end = text + strcspn(text, "\r\n");

        rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';

        const GamedLine line = {.number = number, .n_words = split_words(text, lines->words)};
        if (line.n_words > 0)
            g_array_append_val(lines->lines, line);
    }

    /* Only now has the array of words stopped moving. */
    for (guint i = 0; i < lines->lines->len; i++) {
        GamedLine *line = &g_array_index(lines->lines, GamedLine, i);

        line->words = (const char *const *)lines->words->pdata + first_word;
        first_word += line->n_words;
    }
}

/* Loosely, so that a line with -5 or 2.5 is refused as data rather than skipped as a title. */
static gboolean is_number(const char *word)
{
    static const char digits[] = "0123456789";

    word += *word == '-' || *word == '+';
    if (!g_ascii_isdigit(*word))
        return FALSE;
    word += strspn(word, digits);
    if (word[0] == '.' && g_ascii_isdigit(word[1]))
        word += 1 + strspn(word + 1, digits);
    return *word == '\0';
}

static gboolean is_mostly_numbers(const GamedLine *line)
{
    guint numbers = 0;

    for (guint i = 0; i < line->n_words; i++)
        numbers += is_number(line->words[i]);
    return 2 * numbers > line->n_words;
}

static void drop_final_control_z(char *text)
{
    for (gsize end = strlen(text); end > 0; end--) {
        if (text[end - 1] != CONTROL_Z && !g_ascii_isspace(text[end - 1]))
            break;
        text[end - 1] = '\0';
    }
}

MapLines *map_lines_read(const char *text, GamedIsData is_data)
{
    MapLines *lines = g_new0(MapLines, 1);

    lines->text = g_strdup(text);
    lines->words = g_ptr_array_new();
    lines->lines = g_array_sized_new(TRUE, TRUE, sizeof(GamedLine), 1);
    drop_final_control_z(lines->text);
    split_lines(lines);
    for (const GamedLine *line = map_lines_data(lines); line->n_words > 0; line++) {
        if (is_mostly_numbers(line) || (is_data && is_data(line)))
            break;
        lines->first_data++;
    }
    return lines;
}

void map_lines_free(MapLines *lines)
{
    g_array_unref(lines->lines);
    g_ptr_array_unref(lines->words);
    g_free(lines->text);
    g_free(lines);
}

const GamedLine *map_lines_data(const MapLines *lines)
{
    return &g_array_index(lines->lines, GamedLine, lines->first_data);
}

static char *join_data(const MapLines *lines)
{
    GString *joined = g_string_new(NULL);

    for (const GamedLine *line = map_lines_data(lines); line->n_words > 0; line++)
        for (guint i = 0; i < line->n_words; i++)
            g_string_append_c(g_string_append(joined, line->words[i]), ' ');
    return g_string_free(joined, FALSE);
}

gboolean map_lines_equal(const MapLines *a, const MapLines *b)
{
    g_autofree char *a_words = join_data(a);
    g_autofree char *b_words = join_data(b);

    return g_ascii_strcasecmp(a_words, b_words) == 0;
}
