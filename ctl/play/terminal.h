/* The terminal under curses: taken for a question, and put back on every way out. */
#pragma once

#include <curses.h>
#include <glib.h>

/* Beyond the codes that curses gives to keys. */
enum {
    KEY_TEXT = 4 * KEY_MAX, /* a character that is no key, being pasted or not ASCII */
    KEY_PASTE_START,
    KEY_PASTE_END,
    KEY_PASTED_BREAK,  /* the end of a line in a paste, which is not Enter */
    KEY_MOUSE_DECIMAL, /* the start of a report, in its two forms */
    KEY_MOUSE_BYTES,
    KEY_CLICK,
    KEY_RIGHT_CLICK,
    KEY_WHEEL_UP,
    KEY_WHEEL_DOWN,
    KEY_NOTHING, /* no use but to draw again, as after a change of the window */
    KEY_LEAVE,   /* Ctrl-C, or the terminal is gone */
    KEY_WATCHED, /* the other descriptor is readable */
};

#define KEY_CONTROL(letter) ((letter)&0x1f)
#define KEY_ESCAPE KEY_CONTROL('[')

typedef struct {
    int code;           /* an ASCII character, or a KEY_ name. Enter and Backspace have one each */
    gunichar character; /* if it is printable, else 0 */
    int row;            /* of a click */
    int column;
} Key;

/* Whether the terminal can move its cursor about. */
gboolean terminal_is_able(void);

/* Curses may be used only between these two, where no signal handler can break in on it. */
void terminal_enter(void);
void terminal_leave(void);

/* Waits for a key, or for `watched_fd`. */
Key terminal_read_key(int watched_fd);

gboolean terminal_has_input(void);

/* Gives the terminal back. */
void terminal_release(void);

/* If the player left by Ctrl-C, ends the program by that signal, as a shell expects. */
void terminal_heed_interrupt(void);
