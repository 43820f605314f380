#include "relay.h"

#include "cause.h"
#include "saving.h"

#include "common/failure.h"
#include "common/protocol.h"
#include "common/stdfds.h"
#include "streams/messages.h"

#include <errno.h>
#include <fcntl.h>

enum {
    READ_SIZE = 64 * 1024,
    TAIL_SIZE = 1024,
};

#define STDERR_LIMIT ((gssize)MIB)

/* Keeps the lines of different jobs apart, and guards each player's count of bytes. */
G_LOCK_DEFINE_STATIC(writing);

gboolean relay_open(Relay *relay, const Setup *setup, Player *player, int fd, GError **error)
{
    *relay = (Relay){.player = player,
                     .is_lone = setup->is_lone,
                     .fd = fd,
                     .log = -1,
                     .pending = g_string_new(NULL),
                     .tail = g_string_new(NULL)};
    if (player->kind != PLAYER_HAND_IN || !player->save_dir)
        return TRUE;

    g_autofree char *path = saving_log_path(player);
    relay->log = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    return relay->log >= 0 ||
           fail(error, FAILURE_FILE, "cannot write %s: %s", path, g_strerror(errno));
}

/* On a terminal, a control character could wipe out the name, or other bots' lines. */
static void write_named(const Player *player, const char *bytes, gsize length)
{
    const gboolean is_terminal = isatty(STDERR_FILENO);
    g_autoptr(GString) out = g_string_new(NULL);

    for (gsize start = 0, size = 0; start < length; start += size + 1) {
        const char *newline = memchr(bytes + start, '\n', length - start);

        size = newline ? (gsize)(newline - bytes) - start : length - start;
        text_append_escaped(out, player->name, "");
        g_string_append(out, ": ");
        if (is_terminal) {
            g_autofree char *line = g_strndup(bytes + start, size);

            text_append_escaped(out, line, "\t");
        } else {
            text_append(out, bytes + start, size);
        }
        g_string_append_c(out, '\n');
    }
    progress_clear();
    stdfds_write(STDERR_FILENO, out->str, out->len);
}

static void write_within_limit(const Relay *relay, const char *bytes, gssize length)
{
    Player *player = relay->player;
    const gssize room = STDERR_LIMIT - player->stderr_bytes;

    if (room < 0)
        return;
    player->stderr_bytes += length;
    if (relay->log < 0 && !relay->is_lone)
        write_named(player, bytes, MIN(room, length));
    else
        stdfds_write(relay->is_lone ? STDERR_FILENO : relay->log, bytes, MIN(room, length));
    if (length <= room)
        return;
    if (relay->is_lone)
        stdfds_write(STDERR_FILENO, "\n", 1);
    message_warn(WARNING, "'%s' has written 1 MiB to standard error; the rest is dropped",
                 player->name);
}

/* Among several bots, a line waits for its end, unless it is the last or very long. */
static void pass_on(Relay *relay, gboolean is_last)
{
    GString *pending = relay->pending;
    const char *newline = memrchr(pending->str, '\n', pending->len);
    gssize length = newline ? newline + 1 - pending->str : 0;

    if (is_last || relay->is_lone || pending->len - length > READ_SIZE)
        length = (gssize)pending->len;
    if (length == 0)
        return;
    G_LOCK(writing);
    write_within_limit(relay, pending->str, length);
    G_UNLOCK(writing);
    g_string_erase(pending, 0, length);
}

/* That line is held back, since it may become part of an error. */
static gboolean is_only_the_shell(const Relay *relay)
{
    const GString *tail = relay->tail;

    return relay->log < 0 && tail->len == relay->pending->len &&
           g_str_has_prefix(tail->str, "/bin/sh: ") && strcspn(tail->str, "\n") + 1 >= tail->len;
}

gboolean relay_read(Relay *relay)
{
    char chunk[READ_SIZE];
    const gssize length = relay->fd >= 0 ? read(relay->fd, chunk, sizeof chunk) : -1;

    if (length == 0) {
        close(relay->fd);
        relay->fd = -1;
    }
    if (length <= 0)
        return FALSE;
    g_string_append_len(relay->pending, chunk, length);
    g_string_append_len(relay->tail, chunk, length);
    relay->has_complained |=
        cause_is_lack_of_processes(relay->tail->str + relay->tail->len - length);
    g_string_erase(relay->tail, 0, MAX((gssize)relay->tail->len - TAIL_SIZE, 0));
    if (!is_only_the_shell(relay))
        pass_on(relay, FALSE);
    return TRUE;
}

char *relay_close(Relay *relay, gboolean is_wanted)
{
    /* No pipe holds more than the limit, so this ends even if a writer has got away. */
    for (gssize size = 0; size < STDERR_LIMIT && relay_read(relay); size += READ_SIZE)
        continue;
    if (relay->fd >= 0)
        close(relay->fd);
    if (is_wanted || !is_only_the_shell(relay))
        pass_on(relay, TRUE);
    if (relay->log >= 0)
        close(relay->log);
    g_string_free(g_steal_pointer(&relay->pending), TRUE);
    return g_strstrip(g_string_free(g_steal_pointer(&relay->tail), FALSE));
}
