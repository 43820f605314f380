/* The one reader of map text: it turns a file as people save it into lines of words. */
#pragma once

#include <gamed/game.h>

typedef struct MapLines MapLines;

/* `text` is UTF-8. See read_lines() in gamed/game.h. */
MapLines *map_lines_read(const char *text, GamedIsData is_data);
void map_lines_free(MapLines *lines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MapLines, map_lines_free)

/* Ended by a line with no words. */
const GamedLine *map_lines_data(const MapLines *lines);

/* Whether the data is the same words, in any case and however they are spread over lines. */
gboolean map_lines_equal(const MapLines *a, const MapLines *b);
