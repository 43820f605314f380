/* The daemon's log: GLib's messages, escaped, without floods, and of bounded size. */
#pragma once

#include <glib.h>

/* Logs to standard error. */
void log_init(void);

/* Logs to a file instead, which moves to `path`.1 whenever it reaches 1 MiB. */
void log_open_file(const char *path);

/* Makes the file the standard error too, which lets go of the one that the daemon was given. */
void log_take_over_stderr(void);
