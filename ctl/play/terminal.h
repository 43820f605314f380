/* The terminal in raw mode on its alternate screen, put back on every way out. All of this needs
 * terminfo_load(). */
#pragma once

#include "keys.h"

typedef struct {
    int columns;
    int rows;
} Size;

/* What fills the window. The lines may hold the styles of legend_append_styled(). */
typedef struct {
    GPtrArray *lines;
    int cursor_row; /* from 0 */
    int cursor_column;
} Frame;

Size terminal_size(void);

/* Takes the terminal if need be, and replaces what it shows. */
void terminal_draw(const Frame *frame, gboolean in_color);

gboolean terminal_has_input(void);

/* Waits for a byte from the keyboard, or for `watched_fd`. */
gunichar terminal_read_key(Keys *keys, int watched_fd);

void terminal_release(void);
