/* Turns the bytes that a terminal sends into keys, however slowly they come. */
#pragma once

#include <glib.h>

/* A Unicode character, a control character, or one of these. */
typedef enum {
    KEY_TAB = '\t',
    KEY_PASTED_BREAK = '\n', /* the end of a line in a paste, which is not Enter */
    KEY_ENTER = '\r',
    KEY_BACKSPACE = 0x7f,
    KEY_UP = 0x110000,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_SHIFT_UP,
    KEY_SHIFT_DOWN,
    KEY_SHIFT_RIGHT,
    KEY_SHIFT_LEFT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_DELETE,
    KEY_NONE,    /* a key with no use, a part of one, or a change of the window */
    KEY_HANG_UP, /* the terminal is gone */
    KEY_WATCHED, /* the other descriptor is readable */
} Key;

#define KEY_CONTROL(letter) ((letter) - 'a' + 1)

typedef struct {
    GHashTable *sequences; /* each known escape sequence, and each start of one, to its key */
    GString *pending;      /* the bytes of a key that has begun */
    gint64 last_time;      /* of the last byte */
    gboolean was_followed; /* the last byte came together with this one */
    gboolean in_paste;
} Keys;

/* Needs terminfo_load(). */
void keys_init(Keys *keys);
void keys_clear(Keys *keys);

/* The key that `byte` completes. `is_followed` says that the next byte is there already. */
gunichar keys_feed(Keys *keys, guchar byte, gboolean is_followed);
