/* The line being typed. It is not libedit's, because the arrow keys also steer and the whole
 * screen is redrawn around it. */
#pragma once

#include "terminal.h"

typedef struct {
    GString *line; /* a paste may put newlines in it */
    gsize cursor;  /* in bytes */
    GPtrArray *history;
    guint recalled; /* the entry shown, or the history's length */
} Editor;

void editor_init(Editor *editor);
void editor_clear(Editor *editor);

/* Arrows, Home, End, Delete, Backspace and a few control keys, as in a shell; other control keys do
 * nothing. */
void editor_press(Editor *editor, Key key);

void editor_replace(Editor *editor, const char *line);

/* Returns the line, remembers it, and starts an empty one. */
char *editor_finish(Editor *editor);
