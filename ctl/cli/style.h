/* A game's words for how something looks, such as "bold red" or "on #005f87", and what they come to
 * on a terminal. */
#pragma once

#include <glib.h>

enum {
    COLOR_OF_TERMINAL = -1,
    BASIC_COLORS = 8,
    INDEXED_COLORS = 256,
    DIRECT_COLORS = 1 << 24, /* where a colour's number is its red, green and blue */
};

typedef struct {
    gboolean is_bold;
    gboolean is_dim;
    gboolean is_reverse;
    int foreground; /* a colour's number */
    int background;
} Style;

/* For a terminal with that many colours. `words` may be NULL. */
Style style_read(const char *words, int colors);
