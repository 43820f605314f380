#include "emulator.h"

#ifdef HAVE_VTERM

#include <math.h>
#include <vterm.h>

struct Emulator {
    VTerm *terminal;
    VTermScreen *screen;
    VTermPos size;
};

gboolean emulator_is_there(void)
{
    return TRUE;
}

Emulator *emulator_new(void)
{
    Emulator *emulator = g_new0(Emulator, 1);

    emulator->terminal = vterm_new(24, 80);
    vterm_set_utf8(emulator->terminal, TRUE);
    emulator->screen = vterm_obtain_screen(emulator->terminal);
    vterm_screen_enable_altscreen(emulator->screen, TRUE);
    vterm_screen_reset(emulator->screen, TRUE);
    return emulator;
}

void emulator_free(Emulator *emulator)
{
    vterm_free(emulator->terminal);
    g_free(emulator);
}

void emulator_resize(Emulator *emulator, int columns, int rows)
{
    emulator->size = (VTermPos){.row = rows, .col = columns};
    vterm_set_size(emulator->terminal, rows, columns);
}

void emulator_feed(Emulator *emulator, const char *bytes, gsize length)
{
    vterm_input_write(emulator->terminal, bytes, length);
}

char *emulator_read(const Emulator *emulator)
{
    GString *text = g_string_new(NULL);

    for (int row = 0; row < emulator->size.row; row++) {
        char line[4096] = "";

        vterm_screen_get_text(emulator->screen, line, sizeof line - 1,
                              (VTermRect){row, row + 1, 0, emulator->size.col});
        g_string_append_printf(text, "%s\n", g_strchomp(line));
    }
    return g_string_free(text, FALSE);
}

static guint rgb_of(int index)
{
    static const guint basic[] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd,
                                  0x00cdcd, 0xe5e5e5, 0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00,
                                  0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
    static const guint levels[] = {0, 95, 135, 175, 215, 255};
    const int cube = index - 16;

    if (cube >= 216)
        return 0x010101 * (8 + 10 * (cube - 216));
    return cube < 0 ? basic[index]
                    : levels[cube / 36] << 16 | levels[cube / 6 % 6] << 8 | levels[cube % 6];
}

static double luminance(guint rgb)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;

    for (int i = 0; i < 3; i++, rgb >>= 8)
        sum += weights[i] * pow((rgb & 0xff) / 255.0, 2.2);
    return sum;
}

/* Bold makes a basic colour bright. */
static double luminance_of(const VTermColor *color, gboolean is_bold)
{
    if (VTERM_COLOR_IS_RGB(color))
        return luminance(color->rgb.red << 16 | color->rgb.green << 8 | color->rgb.blue);
    return luminance(rgb_of(color->indexed.idx + (is_bold && color->indexed.idx < 8 ? 8 : 0)));
}

static double contrast(const VTermScreenCell *cell, gboolean on_white)
{
    const double front = VTERM_COLOR_IS_DEFAULT_FG(&cell->fg)
                             ? !on_white
                             : luminance_of(&cell->fg, cell->attrs.bold != 0);
    const double back =
        VTERM_COLOR_IS_DEFAULT_BG(&cell->bg) ? on_white : luminance_of(&cell->bg, FALSE);

    return (MAX(front, back) + 0.05) / (MIN(front, back) + 0.05);
}

double emulator_least_contrast(const Emulator *emulator, gboolean on_white)
{
    double least = 21;

    for (int i = 0; i < emulator->size.row * emulator->size.col; i++) {
        VTermScreenCell cell;

        vterm_screen_get_cell(emulator->screen,
                              (VTermPos){i / emulator->size.col, i % emulator->size.col}, &cell);
        if (cell.chars[0] > ' ')
            least = MIN(least, contrast(&cell, on_white));
    }
    return least;
}

#else

gboolean emulator_is_there(void)
{
    return FALSE;
}

Emulator *emulator_new(void)
{
    return NULL;
}

void emulator_free(G_GNUC_UNUSED Emulator *emulator)
{
}

void emulator_resize(G_GNUC_UNUSED Emulator *emulator, G_GNUC_UNUSED int columns,
                     G_GNUC_UNUSED int rows)
{
}

void emulator_feed(G_GNUC_UNUSED Emulator *emulator, G_GNUC_UNUSED const char *bytes,
                   G_GNUC_UNUSED gsize length)
{
}

char *emulator_read(G_GNUC_UNUSED const Emulator *emulator)
{
    g_assert_not_reached();
}

double emulator_least_contrast(G_GNUC_UNUSED const Emulator *emulator,
                               G_GNUC_UNUSED gboolean on_white)
{
    g_assert_not_reached();
}

#endif
