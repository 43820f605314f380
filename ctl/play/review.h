/* Steps through a match: each board, its move, what that choice cost and what luck did. If the
 * player tries again from some turn, the dialog takes up that fork. */
#pragma once

#include "dialog.h"

/* Of the match in `view`. */
gboolean review_match(Dialog *dialog, GError **error);

/* Of an export. It sets the dialog's rules. */
gboolean review_file(Dialog *dialog, const char *path, GError **error);
