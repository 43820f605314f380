/* The ways in which `gamed --check` tries a game. */
#pragma once

#include "tester.h"

/* Prints a line for each trial that passes, and stops at the first that does not. */
gboolean trials_run(Tester *tester, GError **error);
