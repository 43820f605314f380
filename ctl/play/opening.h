/* A game's opening: its splash screen, with the question for a map or the menu. */
#pragma once

#include "dialog.h"

/* Each of these begins or takes up a match. The first asks only what the game has to ask. */
gboolean opening_run(Dialog *dialog, GError **error);
gboolean opening_run_menu(Dialog *dialog, GError **error);
