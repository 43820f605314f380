/* Reads a map: three numbers, with or without their keys, then a grid of letters. */
#include "oregon.h"

#include <string.h>

typedef enum {
    KEY_SIZE,
    KEY_VIEWPORT,
    KEY_FOOD,
    KEYS,
} Key;

static const struct {
    const char *name;
    const char *range;
    int lowest;
    int highest;
} keys[KEYS] = {
    /* Two more than the largest size, which is right if it turns out to count the border. */
    [KEY_SIZE] = {"MapSize", "a whole number from 2 to 256", SMALLEST_SIZE, LARGEST_SIZE + 2},
    [KEY_VIEWPORT] = {"ViewPort", "an odd number from 1 to 101", 1, WIDEST_VIEWPORT},
    [KEY_FOOD] = {"Food", "a whole number from 1 to 1000000", 1, MOST_FOOD},
};

typedef struct {
    const GamedHost *host;
    const GamedLine *line; /* the next to read; after the header, the grid's first */
    int values[KEYS];
    guint value_lines[KEYS]; /* 0 until the value is read */
} Reader;

/* The parts of a line that has the form `KEY: VALUE`. */
typedef struct {
    Key key;
    gboolean has_sign; /* a colon or an equals sign */
    const char *value; /* may be empty */
    guint n_extra;     /* words after the value */
} Setting;

static gboolean split_setting(const GamedLine *line, Setting *setting)
{
    const char *rest = line->words[0];
    const gsize length = strcspn(rest, ":=");
    guint word = 1;

    *setting = (Setting){.key = KEY_SIZE};
    while (strlen(keys[setting->key].name) != length ||
           g_ascii_strncasecmp(rest, keys[setting->key].name, length) != 0)
        if (++setting->key == KEYS)
            return FALSE;

    rest += length;
    if (*rest == '\0' && word < line->n_words)
        rest = line->words[word++];
    setting->has_sign = *rest == ':' || *rest == '=';
    rest += setting->has_sign;
    if (*rest == '\0' && word < line->n_words)
        rest = line->words[word++];
    setting->value = rest;
    setting->n_extra = line->n_words - word;
    return TRUE;
}

/* `Food: 3O` is data with a typo, and `Food for thought` a title. A row of the grid does not begin
 * the data, since a title such as OREGON is made of map letters. */
static gboolean is_data(const GamedLine *line)
{
    Setting setting;

    return split_setting(line, &setting) &&
           (g_ascii_isdigit(setting.value[0]) || (setting.has_sign && setting.n_extra == 0));
}

static gboolean read_value(Reader *reader, Key key, const char *word, GError **error)
{
    const guint line = reader->line->number;
    guint64 value = 0;

    if (reader->value_lines[key] != 0) {
        reader->host->bad_map(error, line, "found %s a second time; expected it once (line %u)",
                              keys[key].name, reader->value_lines[key]);
        return FALSE;
    }
    if (!g_ascii_string_to_unsigned(word, 10, keys[key].lowest, keys[key].highest, &value, NULL) ||
        (key == KEY_VIEWPORT && value % 2 == 0)) {
        reader->host->bad_map(error, line, "found %s '%.24s'; expected %s", keys[key].name, word,
                              keys[key].range);
        return FALSE;
    }
    reader->values[key] = (int)value;
    reader->value_lines[key] = line;
    return TRUE;
}

static gboolean read_settings(Reader *reader, GError **error)
{
    Setting setting;

    for (; reader->line->n_words > 0 && split_setting(reader->line, &setting); reader->line++) {
        if (setting.n_extra > 0) {
            reader->host->bad_map(error, reader->line->number,
                                  "found %u values after %s; expected one, %s", setting.n_extra + 1,
                                  keys[setting.key].name, keys[setting.key].range);
            return FALSE;
        }
        if (!read_value(reader, setting.key, setting.value, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_bare_numbers(Reader *reader, GError **error)
{
    Key key = KEY_SIZE;

    for (; reader->line->n_words > 0 && key < KEYS; reader->line++) {
        if (key + reader->line->n_words > KEYS) {
            reader->host->bad_map(error, reader->line->number,
                                  "found more than three values above the grid; "
                                  "expected MapSize, ViewPort and Food");
            return FALSE;
        }
        for (guint i = 0; i < reader->line->n_words; i++)
            if (!read_value(reader, key++, reader->line->words[i], error))
                return FALSE;
    }
    return TRUE;
}

static gboolean is_map_heading(const GamedLine *line)
{
    return line->n_words == 1 && (g_ascii_strcasecmp(line->words[0], "map") == 0 ||
                                  g_ascii_strcasecmp(line->words[0], "map:") == 0);
}

static gboolean read_header(Reader *reader, GError **error)
{
    const gboolean has_keys = reader->line->n_words == 0 || is_data(reader->line);

    if (!(has_keys ? read_settings(reader, error) : read_bare_numbers(reader, error)))
        return FALSE;
    for (Key key = KEY_SIZE; key < KEYS; key++) {
        if (reader->value_lines[key] != 0)
            continue;
        if (reader->line->n_words == 0)
            reader->host->bad_map(error, 0, "found no %s; expected %s", keys[key].name,
                                  "MapSize, ViewPort and Food, then the grid");
        else
            reader->host->bad_map(error, reader->line->number,
                                  "found '%.24s' but no %s above it; expected %s: and %s",
                                  reader->line->words[0], keys[key].name, keys[key].name,
                                  keys[key].range);
        return FALSE;
    }
    if (is_map_heading(reader->line))
        reader->line++;
    return TRUE;
}

/* Grid */

static int row_width(const GamedLine *row)
{
    gsize width = 0;

    for (guint i = 0; i < row->n_words; i++)
        width += strlen(row->words[i]);
    return (int)width;
}

static gboolean check_letters(const Reader *reader, const GamedLine *row, GError **error)
{
    for (guint i = 0; i < row->n_words; i++) {
        for (const char *c = row->words[i]; *c; c++) {
            if (square_by_letter(g_ascii_toupper(*c)))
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
static int grid_width(const Reader *reader)
{
    const int size = reader->values[KEY_SIZE];
    int lead = 0;

    for (const GamedLine *row = reader->line; row->n_words > 0; row++)
        lead += (row_width(row) == size) - (row_width(row) == size + 2);
    return lead > 0 ? size : size + 2;
}

static gboolean check_grid(const Reader *reader, int width, GError **error)
{
    const int size = reader->values[KEY_SIZE];
    const char *border = width > size ? " and its border" : "";
    int rows = 0;

    for (const GamedLine *row = reader->line; row->n_words > 0; row++, rows++) {
        if (!check_letters(reader, row, error))
            return FALSE;
        if (row_width(row) != width) {
            reader->host->bad_map(error, row->number,
                                  "found a row of %d squares; expected %d, for MapSize %d%s",
                                  row_width(row), width, size, border);
            return FALSE;
        }
    }
    if (rows != width)
        reader->host->bad_map(error, reader->line[MIN(rows - 1, width)].number,
                              "found %d rows in the grid; expected %d, for MapSize %d%s", rows,
                              width, size, border);
    return rows == width;
}

/* Copies the grid into a new layout, inside `margin` squares of ocean. */
static Layout *copy_grid(const Reader *reader, int width, int margin)
{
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

/* The first cell of the outermost ring that is not ocean, or -1. */
static int find_land_in_border(const Layout *layout)
{
    const int last = layout->side - 1;

    for (int y = 0; y <= last; y++)
        for (int x = 0; x <= last; x += y == 0 || y == last ? 1 : last)
            if (layout->letters[y * layout->side + x] != 'O')
                return y * layout->side + x;
    return -1;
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
    const int stray = find_land_in_border(layout);
    const int size = layout->side - 2;

    if (size < SMALLEST_SIZE || size > LARGEST_SIZE) {
        reader->host->bad_map(error, reader->value_lines[KEY_SIZE],
                              "found MapSize %d inside the border; expected %s", size,
                              keys[KEY_SIZE].range);
        return FALSE;
    }
    if (stray >= 0) {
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

Layout *read_layout(const GamedHost *host, GError **error)
{
    Reader reader = {.host = host, .line = host->read_lines(host, is_data)};

    if (!read_header(&reader, error))
        return NULL;

    const int width = grid_width(&reader);
    if (!check_grid(&reader, width, error))
        return NULL;

    Layout *layout = copy_grid(&reader, width, 0);
    const int margin = width == reader.values[KEY_SIZE] && find_land_in_border(layout) >= 0;
    if (margin > 0) {
        g_free(layout);
        layout = copy_grid(&reader, width, margin);
    }
    if (!check_layout(&reader, layout, margin, error))
        g_clear_pointer(&layout, g_free);
    return layout;
}
