/* The line being typed. It is not libedit's, because the arrow keys also steer and the whole
 * screen is redrawn around it. */
#pragma once

#include "terminal.h"

typedef struct {
    GString *line; /* a paste may put newlines in it */
    gsize cursor;  /* in bytes */
} Editor;

/* Left, Right, Home, End, Delete, Backspace and Ctrl-U edit as in a shell, and other keys that type
 * no character do nothing. */
void editor_press(Editor *editor, Key key);

void editor_replace(Editor *editor, const char *line);
