/* A game does not mark its prose, lists and art, so they are told apart by their look. */
#include "wrap.h"

#include "lines.h"

#include "common/text.h"

enum {
    TAB_WIDTH = 8,
    FULL_LINE = 70, /* a line that the next word would take past this was broken for room */
};

static const char gap[] = "  ";

static char *expand(const char *text)
{
    g_auto(GStrv) cells = g_strsplit(text, "\t", -1);
    GString *line = g_string_new(NULL);

    for (char **cell = cells; *cell; cell++) {
        text_append_escaped(line, *cell, "");
        if (cell[1])
            line_pad(line, (line_width(line->str) / TAB_WIDTH + 1) * TAB_WIDTH);
    }
    return g_strchomp(g_string_free(line, FALSE));
}

static int indent_of(const char *line)
{
    return (int)strspn(line, " ");
}

/* Mostly letters and digits, in words that are not all capitals, as a picture's are. */
static gboolean is_prose(const char *line)
{
    int balance = 0;
    int run = 0;
    gboolean has_word = FALSE;

    for (const char *rest = line; *rest; rest = g_utf8_next_char(rest)) {
        const gunichar c = g_utf8_get_char(rest);

        if (c != ' ')
            balance += g_unichar_isalnum(c) ? 1 : -1;
        run = g_unichar_isalpha(c) ? run + 1 : 0;
        has_word |= run > 1 && !g_unichar_isupper(c);
    }
    return has_word && balance > 0;
}

/* The column at which a line goes on: in a list, that after the term. */
static int hang_of(const char *line)
{
    const int indent = indent_of(line);
    const char *space = strchr(line + indent, ' ');

    if (!space || !g_str_has_prefix(space, gap))
        return indent;
    return line_width(line) - line_width(space + indent_of(space));
}

static gboolean continues(const char *line, const char *next, int hang)
{
    const char *words = next + indent_of(next);

    return is_prose(next) && indent_of(next) == hang && !strstr(words, gap) &&
           line_width(line) + 1 + (int)strcspn(words, " ") > FULL_LINE;
}

/* Between the cells of a row if it has any, else between words, else within a word that is longer
 * than the line. No break comes before `least`. */
static const char *find_break(const char *line, const char *least, int columns)
{
    const char *end = line_after(line, columns);
    const char *space = NULL;

    if (*end == '\0')
        return end;
    for (const char *place = end; place > least; place--) {
        if (g_str_has_prefix(place, gap) && place[-1] != ' ' && !strchr(".?!", place[-1]))
            return place;
        if (*place == ' ' && !space)
            space = place;
    }
    return space ? space : MAX(end, g_utf8_next_char(line + indent_of(line)));
}

static void add_wrapped(GPtrArray *lines, const char *text, int columns)
{
    const gboolean has_room = hang_of(text) <= columns / 2;
    const int hang = has_room ? hang_of(text) : 0;
    g_autofree char *line = g_strdup(has_room ? text : text + indent_of(text));

    for (;;) {
        const char *end = find_break(line, line_after(line, hang), columns);
        const char *rest = end + indent_of(end);

        g_ptr_array_add(lines, g_strchomp(g_strndup(line, end - line)));
        if (*rest == '\0')
            return;

        char *next = g_strdup_printf("%*s%s", hang, "", rest);
        g_free(line);
        line = next;
    }
}

GPtrArray *wrap_sentence(const char *text, int columns)
{
    g_autofree char *line = expand(text);
    GPtrArray *lines = lines_new();

    add_wrapped(lines, line, columns);
    return lines;
}

/* Returns the line after the paragraph, which keeps its own line breaks if it fits. */
static char **add_paragraph(GPtrArray *lines, char **source, int columns)
{
    g_autoptr(GString) joined = g_string_new(*source);
    gboolean fits = line_width(*source) <= columns;
    char **end = source + 1;

    for (; *end && continues(end[-1], *end, hang_of(*source)); end++) {
        g_string_append_printf(joined, " %s", *end + indent_of(*end));
        fits &= line_width(*end) <= columns;
    }
    if (!fits)
        add_wrapped(lines, joined->str, columns);
    for (; fits && source < end; source++)
        g_ptr_array_add(lines, g_strdup(*source));
    return end;
}

/* Two letters or more with at most single spaces between them: HERE LIE, or T R A I L. */
static GMatchInfo *find_captions(const char *line)
{
    static GRegex *caption;
    GMatchInfo *matches = NULL;

    if (!caption)
        caption = g_regex_new("\\pL( ?[\\pL\\pN])+", 0, 0, NULL);
    g_regex_match(caption, line, 0, &matches);
    return matches;
}

/* Captions that do not fit whole go to `cropped`. */
static char *crop(const char *line, int columns, GString *cropped)
{
    g_autoptr(GMatchInfo) captions = find_captions(line);
    int length = (int)(line_after(line, columns) - line);

    for (; g_match_info_matches(captions); g_match_info_next(captions, NULL)) {
        int start = 0;
        int end = 0;

        g_match_info_fetch_pos(captions, 0, &start, &end);
        if (end > length) {
            g_string_append_printf(cropped, "%s%.*s", cropped->len > 0 ? "   " : "", end - start,
                                   line + start);
            length = MIN(length, start);
        }
    }
    return g_strchomp(g_strndup(line, length));
}

/* Returns the line after the picture. Its left margin gives way before its right edge. */
static char **add_cropped(GPtrArray *lines, char **source, int columns)
{
    g_autoptr(GString) cropped = g_string_new(NULL);
    int margin = G_MAXINT;
    int excess = 0;
    char **end = source;

    for (; *end && **end && !is_prose(*end); end++) {
        margin = MIN(margin, indent_of(*end));
        excess = MAX(excess, line_width(*end) - columns);
    }
    for (; source < end; source++)
        g_ptr_array_add(lines, crop(*source + MIN(margin, excess), columns, cropped));
    if (cropped->len > 0)
        add_wrapped(lines, cropped->str, columns);
    return end;
}

static GPtrArray *wrap(const char *text, int columns, gboolean crops)
{
    g_autofree char *whole = g_strchomp(g_strdup(text));
    g_auto(GStrv) source = g_strsplit(whole, "\n", -1);
    GPtrArray *lines = lines_new();

    for (char **line = source; *line; line++) {
        g_autofree char *raw = *line;

        *line = expand(raw);
    }
    for (char **line = source; *line;) {
        if (is_prose(*line))
            line = add_paragraph(lines, line, columns);
        else if (crops && **line)
            line = add_cropped(lines, line, columns);
        else
            g_ptr_array_add(lines, g_strdup(*line++));
    }
    return lines;
}

GPtrArray *wrap_prose(const char *text, int columns)
{
    return wrap(text, columns, FALSE);
}

GPtrArray *wrap_page(const char *text, int columns)
{
    return wrap(text, columns, TRUE);
}

void wrap_shorten(GPtrArray *lines, int rows)
{
    for (guint i = 0; i < lines->len && (int)lines->len > rows;) {
        g_autoptr(GMatchInfo) captions = find_captions(lines->pdata[i]);

        if (g_match_info_matches(captions))
            i++;
        else
            g_ptr_array_remove_index(lines, i);
    }
}

char *wrap_turn_table(const char *text)
{
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    g_auto(GStrv) turned = g_strsplit(rows[0], "\t", -1);

    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", -1);

        if (g_strv_length(cells) != g_strv_length(turned))
            return NULL;
        for (gsize i = 0; cells[i]; i++) {
            g_autofree char *start = turned[i];

            turned[i] = g_strconcat(start, "\t", cells[i], NULL);
        }
    }
    return g_strv_length(turned) > 1 ? g_strjoinv("\n", turned) : NULL;
}
