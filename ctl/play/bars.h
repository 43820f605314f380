/* The lines that every screen has: the title, the prompt with what is typed, and the keys. */
#pragma once

#include "editor.h"
#include "frontend.h"
#include "scroll.h"
#include "terminal.h"

/* What a screen shows besides the scene. */
typedef struct {
    const Editor *editor;
    gboolean steers; /* the arrow keys make moves */
    Scroll *scroll;  /* of the board or the page */
} Controls;

GPtrArray *bar_title(const Scene *scene, int columns);

/* The prompt, wrapped, and then what is typed. The cursor is in the last line, at `cursor`. */
GPtrArray *bar_prompt(const char *prompt, const Editor *editor, int columns, int *cursor);

/* As many of the keys as fit. The board or page must have been drawn, which tells if it scrolls. */
GPtrArray *bar_keys(const Scene *scene, const Controls *controls, int columns);

/* The legal moves, or as many as fit in `rows`. */
GPtrArray *bar_moves(const json_t *moves, int columns, int rows);
