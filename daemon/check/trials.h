/* The ways in which `gamed --check` tries a game. */
#pragma once

#include "tester.h"

/* Prints a line for each trial that passes, and stops at the first that does not. */
gboolean trials_run(Tester *tester, GError **error);

/* On a terminal they show how far they are. Call this before writing anything else there. */
void trials_clear_progress(void);
