/* The terminal in raw mode on its alternate screen, put back on every way out. */
#pragma once

#include <glib.h>

/* A Unicode character, a control character, or one of these. */
typedef enum {
    KEY_ENTER = '\r',
    KEY_BACKSPACE = 0x7f,
    KEY_UP = 0x110000,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_HOME,
    KEY_END,
    KEY_DELETE,
    KEY_REDRAW,  /* the window changed, the program was resumed, or the key is unknown */
    KEY_HANG_UP, /* the terminal is gone */
    KEY_WATCHED, /* the other descriptor is readable */
} Key;

#define KEY_CONTROL(letter) ((letter) - 'a' + 1)

typedef struct {
    int columns;
    int rows;
} Size;

Size terminal_size(void);

/* Takes the terminal if need be, and replaces what it shows. The cursor's place counts from 0. */
void terminal_draw(const GPtrArray *lines, int cursor_row, int cursor_column);

/* Waits for a key, or for `watched_fd`. */
gunichar terminal_read_key(int watched_fd);

void terminal_release(void);
