/* What comes before a match: the choice of a game, the question for a map, and the menu. */
#pragma once

#include "dialog.h"

/* Sets `game` in the dialog's `params`. */
gboolean opening_choose_game(Dialog *dialog, GError **error);

/* Each of these begins a match. */
gboolean opening_ask_for_map(Dialog *dialog, GError **error);
gboolean opening_run_menu(Dialog *dialog, GError **error);
