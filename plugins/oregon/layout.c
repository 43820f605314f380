/* Making and searching a layout. */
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

int layout_find(const Layout *layout, char letter)
{
    const char *found = memchr(layout->letters, letter, layout_cells(layout));

    return found ? (int)(found - layout->letters) : -1;
}
