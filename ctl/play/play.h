/* The command `play`. */
#pragma once

#include "cli/command.h"

gboolean play(Context *context, GError **error);
