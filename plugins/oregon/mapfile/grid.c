/* Finds the grid between the titles above it and the notes below it. While rows are missing, a line
 * that could be one is never passed over. Once the grid is whole, one that reads like prose is a
 * remark, and so is one of another width that stands apart. Stored matches depend on that. */
#include "reader.h"

#include <string.h>

/* What sets writing apart from a row, unless the rows are written so too. */
typedef enum {
    MIXED_CASE = 1 << 0,
    PHRASE = 1 << 1,  /* several words, and not just letters set apart */
    FOREIGN = 1 << 2, /* a colon, an equals sign, or no more map letters than others */
} Traits;

typedef struct {
    const GamedLine *first;
    const GamedLine *end;
    int width;     /* that most rows have */
    int spare;     /* how many more rows have it than a square needs */
    Traits traits; /* of the middle one of them */
} Grid;

static int row_width(const GamedLine *row)
{
    gsize width = 0;

    for (guint i = 0; i < row->n_words; i++)
        width += strlen(row->words[i]);
    return (int)width;
}

static Traits find_traits(const GamedLine *line)
{
    gboolean has_upper = FALSE;
    gboolean has_lower = FALSE;
    Traits traits = 0;
    int lead = 0;

    for (guint i = 0, judged = 0; i < line->n_words && judged < MOST_JUDGED; i++) {
        if (line->n_words > 1 && line->words[i][1] != '\0')
            traits |= PHRASE;
        for (const char *c = line->words[i]; *c && judged < MOST_JUDGED; c++, judged++) {
            has_upper |= g_ascii_isupper(*c);
            has_lower |= g_ascii_islower(*c);
            lead += is_map_letter(*c) ? 1 : -1;
            traits |= *c == ':' || *c == '=' ? FOREIGN : 0;
        }
    }
    return traits | (has_upper && has_lower ? MIXED_CASE : 0) | (lead <= 0 ? FOREIGN : 0);
}

/* Finds what most rows from `first` on are like. The width stays 0 if there are none. */
static Grid survey(const GamedLine *first)
{
    int counts[WIDEST_GRID + 2] = {0}; /* by width; the last is for all that are wider */
    Grid grid = {.first = first, .end = first};
    int best = 0;

    for (; grid.end->n_words > 0; grid.end++) {
        const int squares = count_squares(grid.end);
        const int count = squares > 0 ? ++counts[MIN(squares, WIDEST_GRID + 1)] : 0;

        if (count > best || (count == best && squares > grid.width)) {
            best = count;
            grid.width = squares;
        }
    }
    grid.spare = best - grid.width;
    for (int left = MIN(best, grid.width) / 2 + 1; best > 0 && first < grid.end; first++) {
        if (count_squares(first) == grid.width && --left == 0) {
            grid.traits = find_traits(first);
            break;
        }
    }
    return grid;
}

/* Headings that nothing but their meaning tells from a row. */
static gboolean is_heading(const GamedLine *line)
{
    static const char *const headings[] = {"map", "map:", "grid", "oregon", "end"};

    for (gsize i = 0; line->n_words == 1 && i < G_N_ELEMENTS(headings); i++)
        if (g_ascii_strcasecmp(line->words[0], headings[i]) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_prose(const Grid *grid, const GamedLine *line)
{
    return (find_traits(line) & ~grid->traits) != 0 || is_heading(line);
}

/* As in `OOOO <- the border`. */
static gboolean begins_with_row(const Grid *grid, const GamedLine *line)
{
    int squares = 0;

    for (guint i = 0; i < line->n_words && squares < grid->width; i++) {
        const GamedLine word = {.n_words = 1, .words = line->words + i};

        if (count_squares(&word) == 0)
            return FALSE;
        squares += count_squares(&word);
    }
    return squares == grid->width;
}

/* Whether a line at an end of the grid is a title or a note. `inward` leads to its neighbour. */
static gboolean is_remark(const Reader *reader, const Grid *grid, const GamedLine *line, int inward)
{
    const int squares = count_squares(line);

    if (squares > 0 && squares == grid->width)
        return grid->spare > 0 && is_prose(grid, line);
    if (!reader->host->is_note(line))
        return is_heading(line);
    if (grid->width == 0) /* every row has a fault, and the first should be blamed for it */
        return is_heading(line) ||
               (g_ascii_isupper(line->words[0][0]) && g_ascii_islower(line->words[0][1]));
    if (grid->spare < 0 && begins_with_row(grid, line))
        return FALSE;
    if (is_prose(grid, line))
        return inward > 0 || !is_numeric_setting(line);
    if (grid->spare < 0)
        return FALSE;

    const GamedLine *neighbour = line + inward;
    return (squares == 0 && row_width(line) != grid->width) || count_squares(neighbour) == 0 ||
           neighbour->number != line->number + inward;
}

static void trim(const Reader *reader, Grid *grid)
{
    for (; grid->end - grid->first > 1 && is_remark(reader, grid, grid->first, 1); grid->first++)
        grid->spare -= count_squares(grid->first) == grid->width;
    for (; grid->end > grid->first && is_remark(reader, grid, grid->end - 1, -1); grid->end--)
        grid->spare -= count_squares(grid->end - 1) == grid->width;
}

static gboolean check_letters(const Reader *reader, const GamedLine *row, GError **error)
{
    for (guint i = 0; i < row->n_words; i++) {
        for (const char *c = row->words[i]; *c; c++) {
            if (is_map_letter(*c))
                continue;
            reader->host->bad_map(
                error, row->number,
                "found '%.*s'; expected a map letter: O X Z N . R G B E H C F D T",
                (int)(g_utf8_next_char(c) - c), c);
            return FALSE;
        }
    }
    return TRUE;
}

/* The grid has a border or not as most of its rows do, so that an error blames the odd one out. */
static int choose_width(const Reader *reader, const Grid *grid)
{
    const int size = reader->values[KEY_SIZE];

    if (reader->value_lines[KEY_SIZE] == 0)
        return grid->width > 0 ? grid->width : row_width(grid->first);
    return grid->width == size ? size : size + 2;
}

/* Why the grid should be as wide and high as it should, as an error says it. */
static char *explain_width(const Reader *reader)
{
    const int size = reader->values[KEY_SIZE];

    if (reader->value_lines[KEY_SIZE] == 0)
        return g_strdup("for a square grid as wide as most rows");
    return g_strdup_printf("for MapSize %d%s", size, reader->width > size ? " and its border" : "");
}

static gboolean check_rows(const Reader *reader, const Grid *grid, GError **error)
{
    const GamedHost *host = reader->host;
    const int width = reader->width;
    const GamedLine *row = grid->first;
    g_autofree char *reason = explain_width(reader);

    for (; row < grid->end && row - grid->first < width; row++) {
        if (!check_letters(reader, row, error))
            return FALSE;
        if (row_width(row) != width) {
            host->bad_map(error, row->number, "found a row of %d squares; expected %d, %s",
                          row_width(row), width, reason);
            return FALSE;
        }
    }
    if (grid->end - grid->first == width)
        return TRUE;

    int rows = (int)(row - grid->first);
    if (rows < width) {
        host->bad_map(error, row[-1].number, "found %d rows in the grid; expected %d, %s", rows,
                      width, reason);
        return FALSE;
    }
    while (row < grid->end - 1 && is_remark(reader, grid, row, -1))
        row++;
    for (const GamedLine *extra = row; extra < grid->end; extra++)
        rows += count_squares(extra) > 0;
    if (count_squares(row) > 0)
        host->bad_map(error, row->number, "found %d rows in the grid; expected %d, %s", rows, width,
                      reason);
    else
        host->bad_map(
            error, row->number,
            "found '%.24s' below the grid; expected only notes there, and the settings above it",
            row->words[0]);
    return FALSE;
}

gboolean find_grid(Reader *reader, GError **error)
{
    for (const GamedLine *line = reader->line; line->n_words > 0; line++) {
        if (line - reader->line == MOST_LINES) {
            reader->host->bad_map(
                error, line->number,
                "found more than %d lines below the settings; expected a grid and some notes",
                MOST_LINES);
            return FALSE;
        }
    }

    Grid grid = survey(reader->line);
    trim(reader, &grid);
    if (grid.first == grid.end) {
        reader->host->bad_map(error, reader->line[-1].number,
                              "found 0 rows in the grid; expected rows of map letters below this "
                              "line (# begins a comment)");
        return FALSE;
    }
    if (grid.width > WIDEST_GRID && reader->value_lines[KEY_SIZE] == 0) {
        reader->host->bad_map(
            error, grid.first->number,
            "found rows of more than %d squares; expected at most %d and a border", WIDEST_GRID,
            LARGEST_SIZE);
        return FALSE;
    }
    reader->body = reader->line;
    reader->line = grid.first;
    reader->width = choose_width(reader, &grid);
    if (reader->value_lines[KEY_SIZE] == 0)
        reader->values[KEY_SIZE] = reader->width;
    return check_rows(reader, &grid, error);
}

void notice_dropped_row(const Reader *reader)
{
    for (const GamedLine *line = reader->body; line->n_words > 0; line++) {
        const gboolean is_in_grid = line >= reader->line && line < reader->line + reader->width;

        if (is_in_grid || count_squares(line) == 0 || is_heading(line) ||
            find_traits(line) & PHRASE)
            continue;
        reader->host->say(
            reader->host,
            "Line %u of the map looks like a row, but is left out, as the grid is a "
            "whole square without it. Make the grid larger, or put # before the line.",
            line->number);
        return;
    }
}
