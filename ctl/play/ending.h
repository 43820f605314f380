/* The end of a match: its last board, the game's picture, the scores, and what to do next. */
#pragma once

#include "dialog.h"

/* TRUE to play on: the match in `view`, which was taken back or is a new one. If `view` is NULL, it
 * is from the game's menu, or from the home screen if `params` name no game. Giving up leaves
 * `play`, if the match `was_played` just now. */
gboolean ending_show(Dialog *dialog, gboolean was_played, GError **error);
