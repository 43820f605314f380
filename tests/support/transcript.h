/* Shell sessions written down, and run again to see that they still go that way:
 *
 *     $ a command
 *     > its next line
 *     what it prints on either stream, where ... stands for any text
 *     [its exit status, if not 0]
 *
 * Blanks at the end of a line, and empty lines at the end of the output, do not count. */
#pragma once

#include <glib.h>

/* Runs the commands in one shell. Marks the test failed at each one that goes otherwise. */
void transcript_check(const char *transcript);
