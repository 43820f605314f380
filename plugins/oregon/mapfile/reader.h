/* What the three parts of the map reader share. */
#pragma once

#include "../oregon.h"

enum {
    MOST_REMARKS = 1000, /* lines of titles or notes that are looked through */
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

/* The number of letters on a line that has only map letters, or else 0. */
int count_squares(const GamedLine *line);

static inline gboolean is_note(const Reader *reader, const GamedLine *line)
{
    return GAMED_HAS(reader->host, is_note) && reader->host->is_note(line);
}
