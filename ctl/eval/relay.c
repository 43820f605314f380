#include "relay.h"

#include "common/protocol.h"
#include "common/stdfds.h"
#include "streams/messages.h"

enum {
    READ_SIZE = 64 * 1024,
    MOST_HELD = 1024, /* bytes */
    TAIL_SIZE = 1024,
    HOLD_MICROSECONDS = G_USEC_PER_SEC,
};

#define STDERR_LIMIT ((gssize)MIB)

/* Keeps the lines of different jobs apart, and guards each player's count of bytes. */
G_LOCK_DEFINE_STATIC(writing);

void relay_open(Relay *relay, Player *player, int fd)
{
    *relay = (Relay){
        .player = player,
        .fd = fd,
        .pending = g_string_new(NULL),
        .tail = g_string_new(NULL),
        .is_holding = player->log < 0,
        .release_at = G_MAXINT64,
    };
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

static void write_within_limit(Player *player, const char *bytes, gssize length)
{
    const gssize room = STDERR_LIMIT - player->stderr_bytes;

    if (room < 0)
        return;
    player->stderr_bytes += length;
    if (player->log < 0 && !player->is_alone)
        write_named(player, bytes, MIN(room, length));
    else
        stdfds_write(player->is_alone ? STDERR_FILENO : player->log, bytes, MIN(room, length));
    if (length <= room)
        return;
    if (player->is_alone)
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

    if (is_last || relay->player->is_alone || pending->len - length > READ_SIZE)
        length = (gssize)pending->len;
    if (length == 0)
        return;
    G_LOCK(writing);
    write_within_limit(relay->player, pending->str, length);
    G_UNLOCK(writing);
    g_string_erase(pending, 0, length);
}

void relay_release(Relay *relay)
{
    if (!relay->is_holding)
        return;
    relay->is_holding = FALSE;
    relay->release_at = G_MAXINT64;
    pass_on(relay, FALSE);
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
    g_string_erase(relay->tail, 0, MAX((gssize)relay->tail->len - TAIL_SIZE, 0));
    if (!relay->is_holding)
        pass_on(relay, FALSE);
    else if (relay->pending->len > MOST_HELD)
        relay_release(relay);
    else
        relay->release_at = MIN(relay->release_at, g_get_monotonic_time() + HOLD_MICROSECONDS);
    return TRUE;
}

char *relay_close(Relay *relay, gboolean releases)
{
    /* No pipe holds more than the limit, so this ends even if a writer has got away. */
    for (gssize size = 0; size < STDERR_LIMIT && relay_read(relay); size += READ_SIZE)
        continue;
    if (relay->fd >= 0)
        close(relay->fd);
    if (releases || !relay->is_holding)
        pass_on(relay, TRUE);
    g_string_free(g_steal_pointer(&relay->pending), TRUE);
    return g_strstrip(g_string_free(g_steal_pointer(&relay->tail), FALSE));
}
