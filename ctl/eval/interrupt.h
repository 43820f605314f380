/* Ctrl-C and the other signals that end a run. They end this program once the summary is out, or a
 * few seconds later if nobody reads it. */
#pragma once

#include <glib.h>

/* From here on a signal is only noted, and a closed pipe is just an error. Call it before any bot
 * starts. */
void interrupt_catch(void);

/* Sleeps until a signal has come, or any thread has called interrupt_wake(). */
void interrupt_await(void);
void interrupt_wake(void);

gboolean interrupt_has_come(void);

/* After a signal, starts those few seconds again, since the output is moving. */
void interrupt_allow_time(void);

/* Undoes interrupt_catch(). If a signal has come, the program ends by it here. */
void interrupt_release(void);
