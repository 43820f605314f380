#include "stdfds.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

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
