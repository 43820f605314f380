#include "stdfds.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>

void stdfds_fill(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            _exit(EXIT_FAILURE);
}

gboolean stdfds_is_terminal(int fd)
{
    const char *term = g_getenv("TERM");

    return term && *term && !g_str_equal(term, "dumb") && isatty(fd);
}

/* Returns whether the call that has just failed should be retried. */
static gboolean wait_to_retry(int fd, short event)
{
    if (errno != EAGAIN && errno != EINTR)
        return FALSE;
    poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1);
    return TRUE;
}

gboolean stdfds_write(int fd, const char *bytes, gsize length)
{
    for (gsize done = 0; done < length;) {
        const gssize written = write(fd, bytes + done, length - done);

        if (written < 0 && !wait_to_retry(fd, POLLOUT))
            return FALSE;
        done += MAX(written, 0);
    }
    return TRUE;
}

void stdfds_printf(int fd, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    stdfds_write(fd, text, strlen(text));
}

gssize stdfds_read(int fd, char *bytes, gsize size)
{
    gssize length = 0;

    do
        length = read(fd, bytes, size);
    while (length < 0 && wait_to_retry(fd, POLLIN));
    return length;
}
