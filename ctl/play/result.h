/* How a match came out, in words. The match is the finished one in the dialog. */
#pragma once

#include "dialog.h"

/* The game's picture for a win or a loss, or NULL. */
const char *result_picture(const Dialog *dialog);

/* A line with the score beside others' on this map, and a day's streak. For a game of
 * the day, it also sets the dialog's postcard. */
char *result_summarise(Dialog *dialog);

/* The end as lines to be printed: the game's last words, the board, the picture, and `sentences`.
 */
char *result_write_out(const Dialog *dialog, const char *sentences);

/* The same for a match that was given up. */
char *result_write_exit(Dialog *dialog);

/* Appends " (unaided)" or " (2 aids)", or nothing if a row of `list` does not say. */
void result_say_aids(GString *text, const json_t *row);

void result_say_streak(GString *text, guint streak);
