/* The one reader of map text: it turns a file as people save it into lines of words. Stored matches
 * depend on every word that it gives, so more is tolerated in maptidy.c and never here. */
#pragma once

#include <gamed/game.h>

typedef struct MapLines MapLines;

/* `text` is UTF-8. See read_lines() in gamed/game.h. */
MapLines *map_lines_read(const char *text, GamedIsData is_data);
void map_lines_free(MapLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapLines, map_lines_free)

/* Ended by a line with no words. */
const GamedLine *map_lines_data(const MapLines *lines);

/* The titles, which run on into the data. */
const GamedLine *map_lines_titles(const MapLines *lines);

/* See is_note() in gamed/game.h. */
gboolean map_line_is_note(const GamedLine *line);

/* Whether the data is the same words, in any case and however they are spread over lines. */
gboolean map_lines_equal(const MapLines *a, const MapLines *b);

/* Where the line after the one that ends at `end` begins. */
static inline const char *map_next_line(const char *end)
{
    return end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
}
