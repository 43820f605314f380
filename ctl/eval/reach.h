/* What a hand-in can reach: the system's software, and none of the grader's files. */
#pragma once

#include "setup.h"

#include "cli/command.h"

/* Refuses a hand-in that holds the class, the results, the resume file or the store, since its copy
 * would have them too. Unless there is a wrapper, it then sets the setup's `room` and tries it. */
gboolean reach_prepare(Context *context, Setup *setup, GError **error);
