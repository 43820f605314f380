/* The end of a match: its last board, the game's picture, the scores, and what to do next. */
#pragma once

#include "dialog.h"

/* The game's row of `scores`; NULL if the daemon cannot give it. */
json_t *ending_fetch_scores(Dialog *dialog);

/* `before` is that row from before the end. TRUE to play on: the match in `view`, which was taken
 * back or is a new one, or from the menu if `view` is NULL. */
gboolean ending_show(Dialog *dialog, const json_t *before, GError **error);
