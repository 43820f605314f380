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
    char *text;         /* a copy, cut into words in place */
    const char **words; /* of all lines */
    GamedLine *lines;
    const GamedLine *data;
};

/* What a byte does to the word that it follows. */
typedef enum {
    CONTINUES,
    SEPARATES,
    MAY_SEPARATE, /* it begins some of the separators beyond ASCII */
    ENDS_WORDS,
} Role;

static const guchar roles[256] = {
    [' '] = SEPARATES,     ['\t'] = SEPARATES,    ['\f'] = SEPARATES,    [','] = SEPARATES,
    [';'] = SEPARATES,     ['"'] = SEPARATES,     [0xc2] = MAY_SEPARATE, [0xe1] = MAY_SEPARATE,
    [0xe2] = MAY_SEPARATE, [0xe3] = MAY_SEPARATE, [0xef] = MAY_SEPARATE, ['#'] = ENDS_WORDS,
    ['\n'] = ENDS_WORDS,   ['\r'] = ENDS_WORDS,   ['\0'] = ENDS_WORDS,
};

static gboolean is_wide_separator(const char *c)
{
    const gunichar wide = g_utf8_get_char(c);

    return g_unichar_isspace(wide) || wide == LEFT_QUOTE || wide == RIGHT_QUOTE ||
           wide == ZERO_WIDTH_SPACE || wide == BYTE_ORDER_MARK;
}

/* Cuts the line at `c` into `words`, and returns where the next line begins. */
static char *split_line(char *c, const char **words, guint *n_words)
{
    gboolean in_word = FALSE;
    guint count = 0;

    for (Role role; (role = roles[(guchar)*c]) != ENDS_WORDS;) {
        if (role == SEPARATES || (role == MAY_SEPARATE && is_wide_separator(c))) {
            char *next = role == SEPARATES ? c + 1 : g_utf8_next_char(c);

            *c = '\0';
            c = next;
            in_word = FALSE;
            continue;
        }
        if (!in_word)
            words[count++] = c;
        in_word = TRUE;
        do
            c++;
        while (roles[(guchar)*c] == CONTINUES);
    }

    char *next = (char *)map_next_line(*c == '#' ? c + strcspn(c, "\r\n") : c);
    *c = '\0';
    *n_words = count;
    return next;
}

static void split_lines(MapLines *lines)
{
    /* The arrays are sized for the worst case, since untouched pages are free and growing them is
     * slow. */
    const gsize most_words = strlen(lines->text) / 2 + 1;
    const char **words = lines->words = g_new(const char *, most_words);
    GamedLine *line = lines->lines = g_new(GamedLine, most_words + 1);
    char *rest = lines->text;

    for (guint number = 1; *rest; number++) {
        *line = (GamedLine){.number = number, .words = words};
        rest = split_line(rest, words, &line->n_words);
        words += line->n_words;
        line += line->n_words > 0;
    }
    *line = (GamedLine){0};
}

static const char *skip_digits(const char *c)
{
    while (g_ascii_isdigit(*c))
        c++;
    return c;
}

/* The test is loose, so that a line with -5 or 2.5 is refused as data rather than skipped as a
 * title. */
static gboolean is_number(const char *word)
{
    word += *word == '-' || *word == '+';
    if (!g_ascii_isdigit(*word))
        return FALSE;
    word = skip_digits(word);
    if (word[0] == '.' && g_ascii_isdigit(word[1]))
        word = skip_digits(word + 1);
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
    drop_final_control_z(lines->text);
    split_lines(lines);
    for (lines->data = lines->lines; lines->data->n_words > 0; lines->data++)
        if (is_mostly_numbers(lines->data) || (is_data && is_data(lines->data)))
            break;
    return lines;
}

void map_lines_free(MapLines *lines)
{
    g_free(lines->lines);
    g_free(lines->words);
    g_free(lines->text);
    g_free(lines);
}

const GamedLine *map_lines_data(const MapLines *lines)
{
    return lines->data;
}

const GamedLine *map_lines_titles(const MapLines *lines)
{
    return lines->lines;
}

/* This test is looser still. It accepts `(2`, `2e0` and `2:`, but not `3rd` or a date. */
static gboolean is_like_number(const char *word)
{
    while (g_ascii_ispunct(*word))
        word++;
    if (!g_ascii_isdigit(*word))
        return FALSE;
    word = skip_digits(word);
    if (*word == '.')
        word = skip_digits(word + 1);
    if (*word == 'e' || *word == 'E')
        word = skip_digits(word + 1 + (word[1] == '+' || word[1] == '-'));
    while (g_ascii_ispunct(*word))
        word++;
    return *word == '\0';
}

gboolean map_line_is_note(const GamedLine *line)
{
    int lead = 0;

    /* A lone character counts as neither a word nor a number, since it may be a mistyped digit. */
    for (guint i = 0; i < line->n_words; i++)
        lead += is_like_number(line->words[i]) ? -1 : line->words[i][1] != '\0';
    return lead >= 0;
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
