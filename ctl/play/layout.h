/* Lays a scene out for a window. */
#pragma once

#include "editor.h"
#include "frontend.h"
#include "scroll.h"
#include "terminal.h"

/* What a screen shows besides the scene. */
typedef struct {
    const Editor *editor;
    gboolean steers; /* the arrow keys make moves */
    Scroll *scroll;  /* of the board or the page */
} Controls;

/* Exactly the window's lines, none wider than it. The caller frees `lines`. */
Frame layout_scene(const Scene *scene, const Controls *controls, Size window);
