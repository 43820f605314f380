/* Lays a scene out for a window. */
#pragma once

#include "frontend.h"
#include "terminal.h"

/* Returns the lines above the one that the player types on, at most `room.rows` of them. A page
 * that is longer is shown from `*first_line`, which is then moved on; otherwise it becomes 0. */
GPtrArray *layout_scene(const Scene *scene, Size room, guint *first_line);

/* The last line of the window. `steers` says that the arrow keys make moves. */
char *layout_footer(const Scene *scene, gboolean steers);
