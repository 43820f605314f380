/* The home screen: the latest unfinished matches, today's games, and the games. */
#pragma once

#include "dialog.h"

/* Sets `game` in the dialog's `params`, and also `view` if the player takes a match up. */
gboolean home_choose(Dialog *dialog, GError **error);
