/* `gamectl eval`: grades bots over many seeds. */
#pragma once

#include "cli/command.h"

gboolean run_eval(Context *context, GError **error);
