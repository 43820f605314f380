/* What the shells' completion scripts ask: `gamectl __complete WORD... PARTIAL`. */
#pragma once

#include "cli/invocation.h"

/* Prints a candidate a line, or `:files` if a file's name is wanted. Never starts the daemon. */
void complete_print(char **words);

/* Whether the word would complete as a game. It does not start the daemon either. */
gboolean complete_is_game(const Invocation *invocation, const char *word);
