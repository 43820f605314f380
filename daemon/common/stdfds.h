/* The standard descriptors, in whatever state the caller left them. */
#pragma once

#include <glib.h>
#include <unistd.h>

/* Opens /dev/null on any standard descriptor that is closed. Otherwise the store or a socket
 * could get its number, and have messages written into it. */
void stdfds_fill(void);

/* Whether it is a terminal that can move its cursor. */
gboolean stdfds_is_terminal(int fd);

/* Writes it all, and waits for room even if the caller left the descriptor non-blocking, where
 * stdio would lose the rest. A failure leaves errno set. The first is safe in a signal handler. */
gboolean stdfds_write(int fd, const char *bytes, gsize length);
void stdfds_printf(int fd, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* One read(), which waits likewise. */
gssize stdfds_read(int fd, char *bytes, gsize size);
