/* How a match came out, in words. Each function is about the finished match in the dialog. */
#pragma once

#include "dialog.h"

/* The game's picture for a win or a loss, or NULL. */
const char *result_picture(const Dialog *dialog);

/* Sentences, one a line: the score beside others' on this map, and a day's streak. */
char *result_summarise(Dialog *dialog);

/* The end as lines to be printed: the game's last words, the board, the picture, and `sentences`.
 */
char *result_write_out(const Dialog *dialog, const char *sentences);

/* The same for a match that was given up. */
char *result_write_exit(Dialog *dialog);

/* For a game of the day: lines to paste to a friend. */
char *result_write_postcard(const Dialog *dialog);
