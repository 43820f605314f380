/* The one layout of a screen, from the top: the title, a body with the board and its panel, the
 * news, the question with its answers, and the keys. */
#pragma once

#include "controls.h"

/* Draws the controls' question, and fits their scrolling to the window. */
void layout_draw(Controls *controls, gboolean in_color);
