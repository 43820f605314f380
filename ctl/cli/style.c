#include "style.h"

#include <string.h>

enum {
    BLACK,
    RED,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
    WHITE,
};

enum {
    NO_COLOR = -1,
    RGB_BLACK = 0x000000,
    RGB_WHITE = 0xffffff,
    FIRST_OF_CUBE = 16,
    FIRST_GREY = 232,
    GREYS = 24,
    LIGHT = 140,     /* from this brightness on, black is easier to read on a colour than white */
    DARK = 0x5f,     /* among the basic eight, a colour with no brighter part counts as black */
    COLORFUL = 0x30, /* a colour whose parts differ by less counts as grey */
};

/* Each is as far from white as from black. */
static const struct {
    const char *name;
    int rgb;
} named[] = {
    {"red", 0xd70000},  {"green", 0x008700},   {"yellow", 0xaf5f00},
    {"blue", 0x005fff}, {"magenta", 0xd700d7}, {"cyan", 0x008787},
};

/* As red, green and blue; or NO_COLOR. */
static int read_color(const char *word)
{
    guint64 rgb = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
        if (g_str_equal(word, named[i].name))
            return named[i].rgb;
    return *word == '#' && g_ascii_string_to_unsigned(word + 1, 16, 0, RGB_WHITE, &rgb, NULL)
               ? (int)rgb
               : NO_COLOR;
}

static int brightness(int rgb)
{
    return (30 * (rgb >> 16) + 59 * (rgb >> 8 & 0xff) + 11 * (rgb & 0xff)) / 100;
}

/* The levels of the cube are 0, and then 95 to 255 in steps of 40. */
static int cube_level(int part)
{
    return part < 48 ? 0 : MAX((part - 35) / 40, 1);
}

/* The number of the terminal's nearest colour. */
static int nearest(int rgb, int colors)
{
    if (rgb == NO_COLOR)
        return COLOR_OF_TERMINAL;
    if (colors >= DIRECT_COLORS) /* Such a terminal takes the lowest numbers for indices. */
        return rgb < INDEXED_COLORS ? rgb | 0x010000 : rgb;

    const int red = rgb >> 16;
    const int green = rgb >> 8 & 0xff;
    const int blue = rgb & 0xff;
    const int most = MAX(red, MAX(green, blue));
    const int least = MIN(red, MIN(green, blue));
    const int middle = (most + least) / 2;

    if (colors < INDEXED_COLORS && (most - least < COLORFUL || most <= DARK))
        return middle < LIGHT ? BLACK : WHITE;
    if (colors < INDEXED_COLORS)
        return RED * (red > middle) + GREEN * (green > middle) + BLUE * (blue > middle);
    if (most - least < 8 && rgb != RGB_BLACK && rgb != RGB_WHITE)
        return FIRST_GREY + CLAMP((middle - 3) / 10, 0, GREYS - 1);
    return FIRST_OF_CUBE + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue);
}

/* Of the basic eight, only red and magenta can be read both on white and on black, and few pairs
 * can be read at all. A bold black would be grey. */
static void make_readable(Style *style)
{
    if (style->background != COLOR_OF_TERMINAL) {
        const gboolean is_light = style->background & GREEN;

        if (style->background != BLACK || !(style->foreground & GREEN))
            style->foreground = is_light ? BLACK : WHITE;
        style->is_bold &= !is_light;
    } else if (style->foreground == BLUE) {
        style->foreground = WHITE;
        style->background = BLUE;
    } else if (style->foreground == BLACK) {
        style->foreground = COLOR_OF_TERMINAL;
    } else if (style->foreground != COLOR_OF_TERMINAL && style->foreground & GREEN) {
        style->background = BLACK;
    }
}

Style style_read(const char *words, int colors)
{
    g_auto(GStrv) list = g_strsplit(words ? words : "", " ", -1);
    Style style = {0};
    int ink = NO_COLOR;
    int paper = NO_COLOR;
    int *color = &ink;

    for (char **word = list; *word; word++) {
        style.is_bold |= g_str_equal(*word, "bold");
        style.is_dim |= g_str_equal(*word, "dim");
        style.is_reverse |= g_str_equal(*word, "reverse");
        if (g_str_equal(*word, "on"))
            color = &paper;
        else if (*color == NO_COLOR && colors >= BASIC_COLORS)
            *color = read_color(*word);
    }
    if (paper != NO_COLOR) {
        style.is_reverse = FALSE;
        style.is_dim &= colors < INDEXED_COLORS;
        if (ink == NO_COLOR)
            ink = brightness(paper) < LIGHT ? RGB_WHITE : RGB_BLACK;
    }
    style.foreground = nearest(ink, colors);
    style.background = nearest(paper, colors);
    if (colors < INDEXED_COLORS)
        make_readable(&style);
    return style;
}
