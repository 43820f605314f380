/* What the shells' completion scripts ask: `gamectl __complete WORD... PARTIAL`. */
#pragma once

/* Prints a candidate a line, or `:files` if a file's name is wanted. Never starts the daemon. */
void complete_print(char **words);
