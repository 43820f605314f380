/* The top of the screen: the board in a frame, with the legend beside it. */
#pragma once

#include "terminal.h"

#include "common/jsontext.h"

/* Appends lines that fit `room`, cropping the board around the player. `rows` holds a GStrv of
 * the legend's symbols for each row. */
void board_draw(GPtrArray *lines, const GPtrArray *rows, const json_t *legend, Size room);

/* The columns that text takes, leaving out its colour sequences. */
int board_text_width(const char *text);
