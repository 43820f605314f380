/* A hand-in as it arrives: a file, or a folder with a program in it. */
#pragma once

#include "setup.h"

/* Why this entry of a class is no hand-in, or NULL if it is one. */
const char *handin_reason_to_pass_over(const char *path);

/* Fills in the player, whose `source` is set. A hand-in that cannot be run gets a `flaw` instead of
 * a `launch`, so what fails here is the grader's own trouble. `wrapper` may be NULL. */
gboolean handin_read(Player *player, const char *wrapper, GError **error);
