/* Reads a map, and checks that its grid is a land that can be played. */
#include "reader.h"

enum {
    BORDER_PER_GAP = 6, /* an edge with more land than one square in so many is no border */
};

/* Copies the grid into a new layout, inside `margin` squares of ocean. */
static Layout *copy_grid(const Reader *reader, int margin)
{
    const int width = reader->width;
    Layout *layout = layout_new(width + 2 * margin);

    layout->viewport = reader->values[KEY_VIEWPORT];
    layout->food = reader->values[KEY_FOOD];
    for (int y = 0; y < width; y++) {
        const GamedLine *row = &reader->line[y];
        int cell = (y + margin) * layout->side + margin;

        for (guint i = 0; i < row->n_words; i++)
            for (const char *c = row->words[i]; *c; c++)
                layout->letters[cell++] = square_by_letter(g_ascii_toupper(*c))->letter;
    }
    return layout;
}

/* How many cells of the outermost ring are not ocean. `first` is set to the first of them. */
static int count_land_in_border(const Layout *layout, int *first)
{
    const int last = layout->side - 1;
    int count = 0;

    for (int y = 0; y <= last; y++)
        for (int x = 0; x <= last; x += y == 0 || y == last ? 1 : last)
            if (layout->letters[y * layout->side + x] != 'O' && count++ == 0)
                *first = y * layout->side + x;
    return count;
}

/* The line of the file that a cell came from. */
static guint line_of(const Reader *reader, const Layout *layout, int margin, int cell)
{
    return reader->line[cell / layout->side - margin].number;
}

static gboolean check_once(const Reader *reader, const Layout *layout, int margin, char letter,
                           GError **error)
{
    const char *name = square_by_letter(letter)->name;
    int count = 0;

    for (int cell = 0; cell < layout_cells(layout); cell++) {
        if (layout->letters[cell] == letter && ++count > 1) {
            reader->host->bad_map(error, line_of(reader, layout, margin, cell),
                                  "found a second %c; expected exactly one %s", letter, name);
            return FALSE;
        }
    }
    if (count == 0)
        reader->host->bad_map(error, 0, "found no %c; expected exactly one %s", letter, name);
    return count == 1;
}

static gboolean check_layout(const Reader *reader, const Layout *layout, int margin, GError **error)
{
    const int size = layout->side - 2;
    int stray = 0;

    if (size < SMALLEST_SIZE || size > LARGEST_SIZE) {
        reader->host->bad_map(
            error, reader->value_lines[KEY_SIZE],
            "found MapSize %d inside the border; expected a whole number from %d to %d", size,
            SMALLEST_SIZE, LARGEST_SIZE);
        return FALSE;
    }
    if (count_land_in_border(layout, &stray) > 0) {
        reader->host->bad_map(error, line_of(reader, layout, margin, stray),
                              "found '%c' in the border; expected only ocean, O",
                              layout->letters[stray]);
        return FALSE;
    }
    if (!check_once(reader, layout, margin, 'X', error) ||
        !check_once(reader, layout, margin, 'Z', error))
        return FALSE;

    const int start = layout_find(layout, 'X');
    for (Direction direction = UP; direction < DIRECTIONS; direction++)
        if (layout->letters[layout_step(layout, start, direction)] != 'O')
            return TRUE;
    reader->host->bad_map(error, line_of(reader, layout, margin, start),
                          "found only ocean around the start, X; expected land on one side");
    return FALSE;
}

static void notice_gap(const Reader *reader, int cell)
{
    reader->host->say(
        reader->host,
        "Line %u of the map has land in its border, so the border is played as part of the land. "
        "Put O in the gap, or another border of O around it all.",
        reader->line[cell / reader->width].number);
}

Layout *read_layout(const GamedHost *host, GError **error)
{
    Reader reader = {.host = host};
    int gap = 0;

    if (!read_header(&reader, error) || !find_grid(&reader, error))
        return NULL;

    /* Unless MapSize leaves room for a border, the grid has one only if its edge is all ocean. */
    g_autofree Layout *layout = copy_grid(&reader, 0);
    const int gaps = count_land_in_border(layout, &gap);
    const int margin = gaps > 0 && reader.width == reader.values[KEY_SIZE];
    if (margin > 0) {
        g_free(layout);
        layout = copy_grid(&reader, margin);
    }
    if (!check_layout(&reader, layout, margin, error))
        return NULL;

    notice_ignored_setting(&reader);
    notice_dropped_row(&reader);
    if (margin > 0 && gaps * BORDER_PER_GAP <= 4 * (reader.width - 1))
        notice_gap(&reader, gap);
    return g_steal_pointer(&layout);
}
