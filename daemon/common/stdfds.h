#pragma once

#include <glib.h>

/* Opens /dev/null on any standard descriptor that is closed. Otherwise the store or a socket
 * could get its number, and have messages written into it. */
void stdfds_fill(void);

/* Whether it is a terminal that can move its cursor. */
gboolean stdfds_is_terminal(int fd);
