#include "printing.h"

#include <errno.h>
#include <glib-unix.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 * 1024, /* all that a pipe holds */
    LONGEST_LINE = 500,
    LINES_PER_SECOND = 200,
};

static void log_line(Printing *printing)
{
    Game *game = printing->game;
    const guint count = rate_count(&game->printed_lines, G_TIME_SPAN_SECOND);

    if (count <= LINES_PER_SECOND)
        g_message("%s printed: %s", game_name(game), printing->line->str);
    else if (count == LINES_PER_SECOND + 1)
        g_warning("%s prints over %d lines a second; the rest are left out", game_name(game),
                  LINES_PER_SECOND);
    g_string_truncate(printing->line, 0);
}

static void read_some(gpointer data, G_GNUC_UNUSED guint32 events)
{
    Printing *printing = data;
    char chunk[READ_SIZE];
    const gssize length = read(printing->socket.fd, chunk, sizeof chunk);

    if (length == 0 || (length < 0 && errno != EAGAIN && errno != EINTR))
        fd_watch_stop(&printing->socket);
    printing->game->printed_bytes += MAX(length, 0);
    for (gssize i = 0; i < length; i++) {
        if (chunk[i] != '\n' && chunk[i] != '\0')
            g_string_append_c(printing->line, chunk[i]);
        if ((chunk[i] == '\n' && printing->line->len > 0) || printing->line->len == LONGEST_LINE)
            log_line(printing);
    }
}

void printing_start(Printing *printing, Game *game, int fd)
{
    *printing = (Printing){
        .game = game,
        .socket = {.fd = fd, .on_event = read_some, .data = printing},
        .line = g_string_new(NULL),
    };
    g_unix_set_fd_nonblocking(fd, TRUE, NULL);
    fd_watch_set(&printing->socket, EPOLLIN);
}

void printing_finish(Printing *printing)
{
    if (!printing->line)
        return;
    read_some(printing, 0);
    if (printing->line->len > 0)
        log_line(printing);
    fd_watch_stop(&printing->socket);
    close(printing->socket.fd);
    g_string_free(g_steal_pointer(&printing->line), TRUE);
}
