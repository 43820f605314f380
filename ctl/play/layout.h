/* Draws a question: a title, one body that scrolls, the news, the question, and a line of keys. */
#pragma once

#include "controls.h"

/* It also fits the controls' scrolling to the window. */
void layout_draw(const Question *asked, const Board *board, Controls *controls, gboolean in_color);
