/* Lays a scene out for a window. */
#pragma once

#include "bars.h"

/* Exactly the window's lines, none wider than it. The caller frees `lines`. */
Frame layout_scene(const Scene *scene, const Controls *controls, Size window);
