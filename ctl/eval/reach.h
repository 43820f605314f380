/* What a hand-in can reach: the system's software, and none of the grader's files. */
#pragma once

#include "terms.h"

#include "cli/command.h"

/* Refuses a hand-in that holds the class, the results, the resume file or the store, since its copy
 * would have them too. Unless there is a wrapper, it then sets the terms' `room` and tries it. */
gboolean reach_prepare(Context *context, Terms *terms, GError **error);
