/* What the three parts of the map reader share. */
#pragma once

#include "../oregon.h"

enum {
    MOST_REMARKS = 1000, /* lines of titles or notes that are looked through */
    WIDEST_GRID = LARGEST_SIZE + 2,
    MOST_LINES = WIDEST_GRID + MOST_REMARKS,
    MOST_JUDGED = 2 * WIDEST_GRID, /* characters that are enough to tell what a line is */
};

typedef enum {
    KEY_SIZE,
    KEY_VIEWPORT,
    KEY_FOOD,
    KEYS,
} Key;

typedef struct {
    const GamedHost *host;
    const GamedLine *line;   /* the next to read; in the end, the grid's first */
    const GamedLine *titles; /* the file's first line */
    const GamedLine *body;   /* the first line below the settings */
    int values[KEYS];
    guint value_lines[KEYS]; /* 0 for a value that the map does not give */
    int width;               /* of the grid as written */
} Reader;

/* header.c. It leaves `line` below the last setting. */
gboolean read_header(Reader *reader, GError **error);
gboolean is_numeric_setting(const GamedLine *line);

/* Tells the player of a line above the grid that looks like a setting and has no effect. */
void notice_ignored_setting(const Reader *reader);

/* grid.c. It finds `width` rows of as many map letters, from `line` on. */
gboolean find_grid(Reader *reader, GError **error);

/* Tells the player of a line above or below the grid that looks like one more row. */
void notice_dropped_row(const Reader *reader);

static inline gboolean is_map_letter(char c)
{
    return square_by_letter((char)(g_ascii_islower(c) ? c - 'a' + 'A' : c)) != NULL;
}

/* The number of letters on a line that has only map letters, or else 0. */
static inline int count_squares(const GamedLine *line)
{
    int count = 0;

    for (guint i = 0; i < line->n_words && count < MOST_JUDGED; i++)
        for (const char *c = line->words[i]; *c && count < MOST_JUDGED; c++, count++)
            if (!is_map_letter(*c))
                return 0;
    return count;
}
