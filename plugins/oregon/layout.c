/* Making, copying and writing out a layout. */
#include "layout.h"

#include <string.h>

Layout *layout_new(int side)
{
    const gsize cells = (gsize)side * side;
    Layout *layout = g_malloc0(sizeof *layout + cells);

    layout->side = side;
    memset(layout->letters, 'O', cells);
    return layout;
}

Layout *layout_copy(const Layout *layout)
{
    return g_memdup2(layout, sizeof *layout + layout_cells(layout));
}

int layout_find(const Layout *layout, char letter)
{
    const char *found = memchr(layout->letters, letter, layout_cells(layout));

    return found ? (int)(found - layout->letters) : -1;
}

char *layout_to_text(const Layout *layout)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "MapSize:%d\nViewPort:%d\nFood:%d\n\nMap\n", layout->side - 2,
                    layout->viewport, layout->food);
    for (int cell = 0; cell < layout_cells(layout); cell += layout->side) {
        g_string_append_len(text, layout->letters + cell, layout->side);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
