/* The command `play`. */
#pragma once

#include "cli/command.h"

gboolean run_play(Context *context, GError **error);
