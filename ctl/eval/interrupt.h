/* Ctrl-C and the other signals that end a run: they end its bots at once, and this program as soon
 * as the summary is out. */
#pragma once

#include "run.h"

/* From here on a signal is only noted, and a closed pipe is just an error. Call it before any bot
 * starts. */
void interrupt_catch(void);

/* Abandons the run when a signal has come, or comes. */
void interrupt_watch(Run *run);

gboolean interrupt_has_come(void);

/* Undoes both. If a signal has come, the program ends by it here. */
void interrupt_release(void);
