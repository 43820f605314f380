/* What the daemon needs of its own process, and tells its service manager. */
#pragma once

#include <glib.h>

/* Undoes whatever was inherited: the umask, signals, closed standard descriptors, a low limit. */
void process_prepare(void);

/* Sends a line such as READY=1 to NOTIFY_SOCKET, if there is one. */
void process_notify(const char *state);
