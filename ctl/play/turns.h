/* The turns of a match: moves, undo, hints and help. */
#pragma once

#include "dialog.h"

/* Takes turns until the match ends. */
gboolean turns_play(Dialog *dialog, GError **error);
