#include "create.h"

#include "maplines.h"
#include "maptidy.h"

#include "common/failure.h"
#include "common/textfile.h"

#include <string.h>

/* Faults that a game cannot name, because its words do not show them */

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

/* The first line of a grid that has `#` on both sides, and so is all comments; or 0. */
static guint map_find_hash_border(const char *text)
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

/* The first line where a spreadsheet's error, such as #N/A, begins a comment; or 0. */
static guint map_find_error_cell(const char *text)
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

/* The text with each `2,5` as `2.0`, or NULL if it has none. `line` is set to that of the first. A
 * comma also separates, so only a game can tell whether these were decimals. */
static char *map_mend_decimal_commas(const char *text, guint *line)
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

/* Creating */

/* Every reading holds up the game's other clients, so a huge text gets only one. */
enum {
    LONGEST_MAP_TO_TIDY = 384 * 1024, /* 256 x 256 squares, each written as `'N', ` */
    LONGEST_MAP_TO_MEND = 128 * 1024,
};

typedef struct {
    Host *host;
    guint rules;
    Dice dice; /* as the match begins */
    gpointer *state;
} Creation;

/* Nothing that an earlier attempt rolled or said is left. */
static gboolean attempt(const Creation *creation, const char *text, GError **error)
{
    Host *host = creation->host;
    const char *map = host->map;
    GError *refusal = NULL;

    host->dice = creation->dice;
    g_string_truncate(host->messages, 0);
    host->map = text;
    *creation->state =
        host->game->create(host_enter(host, IN_CREATE, NULL), creation->rules, text, &refusal);
    host->map = map;
    return host_leave_with(host, *creation->state, refusal, error);
}

static gboolean is_bad_map(const GError *error)
{
    return g_error_matches(error, FAILURE, FAILURE_BAD_MAP);
}

/* The first line with a decimal comma, if the map has no other fault; or 0. */
static guint find_decimal_comma(const Creation *creation)
{
    const char *map = creation->host->map;
    guint line = 0;
    g_autofree char *mended =
        strlen(map) <= LONGEST_MAP_TO_MEND ? map_mend_decimal_commas(map, &line) : NULL;
    g_autofree char *tidied = mended ? map_tidy(mended) : NULL;

    return tidied && attempt(creation, tidied, NULL) ? line : 0;
}

/* Does nothing and returns FALSE if `line` is 0. */
static gboolean restate(GError **refusal, guint line, const char *cause)
{
    if (line == 0)
        return FALSE;
    g_clear_error(refusal);
    failure_set(refusal, FAILURE_BAD_MAP, "line %u: %s", line, cause);
    failure_set_line(*refusal, line);
    return TRUE;
}

static void name_hidden_cause(const Creation *creation, GError **refusal)
{
    const char *map = creation->host->map;

    if (restate(refusal, map_find_hash_border(map),
                "found a border of '#', which begins a comment and so hides every row; "
                "expected the rows without it"))
        return;
    if (restate(refusal, map_find_error_cell(map),
                "found a spreadsheet's error, whose '#' begins a comment; expected a value"))
        return;
    restate(refusal, find_decimal_comma(creation),
            "found a decimal comma, which is read as two numbers; "
            "expected whole numbers, such as 4 for 4,0");
}

/* Returns TRUE, or leaves in `refusal` the error that is nearest to the cause. */
static gboolean reconsider(const Creation *creation, GError **refusal)
{
    Host *host = creation->host;

    if (restate(refusal, textfile_is_document(host->map) ? 1 : 0, NOT_PLAIN_TEXT) ||
        strlen(host->map) > LONGEST_MAP_TO_TIDY)
        return FALSE;

    g_autofree char *tidied = map_tidy(host->map);
    if (!g_str_equal(tidied, host->map)) {
        g_clear_error(refusal);
        host->is_tidied = attempt(creation, tidied, refusal);
    }
    if (is_bad_map(*refusal))
        name_hidden_cause(creation, refusal);
    return host->is_tidied;
}

gboolean create_state(Host *host, guint rules, gpointer *state, GError **error)
{
    const Creation creation = {.host = host, .rules = rules, .dice = host->dice, .state = state};
    GError *refusal = NULL;

    if (attempt(&creation, host->map, &refusal))
        return TRUE;
    /* A game that reads the text by itself may give any character a meaning. */
    if (host->read_lines && is_bad_map(refusal) && reconsider(&creation, &refusal))
        return TRUE;
    g_propagate_error(error, refusal);
    return FALSE;
}
