#include "maptidy.h"

#include <string.h>

enum {
    DEEPEST_BRACKET = 32,
    FULL_WIDTH = 0xfee0, /* from a character of ASCII to its wide form */
    MOST_DIGITS = 9,
    MOST_GROWTH = 3, /* of 1e8 */
    /* 1.000 may mean a thousand, unless that is how the whole file writes its numbers. */
    THOUSANDS_THAT_ARE_A_STYLE = 3,
};

typedef struct {
    const char *in;
    char *out;
    gboolean has_three_decimals;
    char *open[DEEPEST_BRACKET]; /* where the brackets that are not yet closed were written */
    guint depth;
} Tidier;

static gboolean ends_line(char c)
{
    return c == '\0' || c == '\n' || c == '\r';
}

/* Numbers */

static gboolean is_in_token(char c)
{
    return g_ascii_isalnum(c) || c == '.' || c == '-' || c == '+' || c == '_';
}

static gboolean is_like_thousands(const char *point)
{
    return point[0] == '.' && point[1] == '0' && point[2] == '0' && point[3] == '0' &&
           !is_in_token(point[4]);
}

static gboolean has_three_decimals(const char *text)
{
    guint count = 0;

    for (const char *c = text; count < THOUSANDS_THAT_ARE_A_STYLE && (c = strstr(c, ".000")); c++)
        count += is_like_thousands(c);
    return count == THOUSANDS_THAT_ARE_A_STYLE;
}

/* Moves past `e+03`, if that is next, and returns the 3. */
static int read_exponent(const char **text)
{
    const char *c = *text;
    int exponent = 0;

    if (*c != 'e' && *c != 'E')
        return 0;

    const int sign = c[1] == '-' ? -1 : 1;
    c += 1 + (c[1] == '-' || c[1] == '+');
    for (; g_ascii_isdigit(*c) && exponent < G_MAXINT16; *text = ++c)
        exponent = 10 * exponent + (*c - '0');
    return sign * exponent;
}

/* Writes a token such as 4.0, +4 or 0.4e1 as 4, if it is one. This works on the digits, because
 * floating point would call 4.00000000000000001 whole. */
static gboolean write_whole_number(Tidier *tidier, const char *c, const char *end)
{
    const gboolean is_negative = *c == '-';
    const char *first = c + (*c == '-' || *c == '+');
    const char *point = NULL;

    if (!g_ascii_isdigit(*first))
        return FALSE;
    for (c = first; g_ascii_isdigit(*c) || (*c == '.' && !point); c++)
        point = *c == '.' ? c : point;
    if (point && is_like_thousands(point) && *first != '0' && !tidier->has_three_decimals)
        return FALSE;
    if (point == end - 1 && end[0] == ' ' && g_ascii_isalpha(end[1]))
        return FALSE; /* The number is part of a title. */

    const char *last = c;
    gssize places = (point ? point : last) - first + read_exponent(&c);
    if (c != end || places > MOST_DIGITS)
        return FALSE;

    char *out = tidier->out;
    if (is_negative)
        *out++ = '-';
    if (places <= 0)
        *out++ = '0';
    for (c = first; c < last || places > 0; c += c < last) {
        const char digit = (char)(c < last ? *c : '0');

        if (digit != '.' && places-- > 0)
            *out++ = digit;
        else if (digit != '.' && digit != '0')
            return FALSE;
    }
    tidier->out = out;
    return TRUE;
}

static void copy_token(Tidier *tidier)
{
    const char *start = tidier->in;
    const char *end = start;
    char *out = tidier->out;
    gboolean is_plain = TRUE;

    for (; is_in_token(*end); end++)
        is_plain &= g_ascii_isdigit(*end);
    tidier->in = end;
    if (!is_plain && write_whole_number(tidier, start, end))
        return;
    while (start < end)
        *out++ = *start++;
    tidier->out = out;
}

/* Punctuation */

/* Only brackets that pair up go, since the one in `3)` may be a mistyped 0. */
static void close_bracket(Tidier *tidier, char opener)
{
    if (tidier->depth > 0 && *tidier->open[tidier->depth - 1] == opener) {
        *tidier->open[--tidier->depth] = ' ';
        tidier->out[-1] = ' ';
    }
}

/* The length of a mark of direction, a joiner, a curly single quote or a piece of a box, or 0. */
static gsize measure_wide_mark(const char *c)
{
    const gunichar wide = *c == '\xe2' ? g_utf8_get_char(c) : 0;

    if ((wide >= 0x200c && wide <= 0x200f) || wide == 0x2018 || wide == 0x2019 ||
        (wide >= 0x202a && wide <= 0x202e) || (wide >= 0x2060 && wide <= 0x2069) ||
        (wide >= 0x2500 && wide <= 0x257f))
        return 3;
    return 0;
}

/* The length of what only decorates the data at `c`, or 0. */
static gsize measure_mark(const char *c, gboolean follows_token)
{
    switch (*c) {
    case '|':
    case '`':
    case '\v':
        return 1;
    case '\'':
        return !follows_token || !is_in_token(c[1]);
    case '*':
        return c[1] == '*' ? 2 : 0;
    case '/':
        return c[1] == '/' ? strcspn(c, "\r\n") : 0;
    case '#':
        return strcspn(c, "\r\n");
    default:
        return measure_wide_mark(c);
    }
}

static void copy_punctuation(Tidier *tidier, gboolean follows_token)
{
    const gsize mark = measure_mark(tidier->in, follows_token);
    const char c = (char)(mark ? ' ' : *tidier->in);

    tidier->in += MAX(mark, 1);
    *tidier->out++ = c;
    if ((c == '(' || c == '[' || c == '{' || c == '<') && tidier->depth < DEEPEST_BRACKET)
        tidier->open[tidier->depth++] = tidier->out - 1;
    else if (c == ')')
        close_bracket(tidier, '(');
    else if (c == ']')
        close_bracket(tidier, '[');
    else if (c == '}')
        close_bracket(tidier, '{');
    else if (c == '>')
        close_bracket(tidier, '<');
}

/* Lines */

static const char *skip_quoting(const char *c)
{
    for (;; c++) {
        if (c[0] == '\xc2' && c[1] == '\xa0')
            c++;
        else if (*c != '>' && *c != ' ' && *c != '\t')
            return c;
    }
}

/* A code fence, or a rule such as `-----` or `|:--|--:|`. */
static gboolean is_ornament(const char *c)
{
    if ((*c == '`' || *c == '~') && c[1] == *c && c[2] == *c)
        return TRUE;
    if (g_ascii_isalnum(*c) || ends_line(*c))
        return FALSE;
    return ends_line(c[strspn(c, "-=_+*|: \t")]);
}

static void copy_line(Tidier *tidier)
{
    const char *start = tidier->in;
    gboolean follows_token = FALSE;

    tidier->in = skip_quoting(start);
    if (is_ornament(tidier->in))
        tidier->in += strcspn(tidier->in, "\r\n");
    if (tidier->in > start)
        *tidier->out++ = ' '; /* It keeps a CR above and an LF below apart. */
    while (!ends_line(*tidier->in)) {
        const gboolean is_token = is_in_token(*tidier->in);

        if (is_token)
            copy_token(tidier);
        else
            copy_punctuation(tidier, follows_token);
        follows_token = is_token;
    }
    if (*tidier->in)
        *tidier->out++ = *tidier->in++;
}

/* The text with the full-width forms of East Asian keyboards as ASCII, or NULL if it has none. */
static char *narrow(const char *text)
{
    if (!strstr(text, "\xef\xbc") && !strstr(text, "\xef\xbd"))
        return NULL;

    char *narrowed = g_malloc0(strlen(text) + 1);
    char *out = narrowed;
    while (*text) {
        const gunichar wide = *text == '\xef' ? g_utf8_get_char(text) : 0;
        const gboolean is_full_width = wide >= FULL_WIDTH + '!' && wide <= FULL_WIDTH + '~';

        *out++ = (char)(is_full_width ? wide - FULL_WIDTH : (guchar)*text);
        text += is_full_width ? 3 : 1;
    }
    return narrowed;
}

char *map_tidy(const char *map)
{
    g_autofree char *narrowed = narrow(map);
    const char *text = narrowed ? narrowed : map;
    char *tidied = g_malloc(MOST_GROWTH * strlen(text) + 1);
    Tidier tidier = {.in = text, .out = tidied, .has_three_decimals = has_three_decimals(text)};

    if (g_str_has_prefix(text, "\xef\xbb\xbf"))
        tidier.in += 3;
    while (*tidier.in)
        copy_line(&tidier);
    *tidier.out = '\0';
    return tidied;
}
