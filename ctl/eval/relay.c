#include "relay.h"

#include "common/protocol.h"
#include "common/stdfds.h"
#include "streams/messages.h"

enum {
    READ_SIZE = 64 * 1024,
    MOST_HELD = 1024, /* bytes */
    HOLD_MICROSECONDS = G_USEC_PER_SEC,
};

#define STDERR_LIMIT ((gssize)MIB)

void relay_open(Relay *relay, Player *player, int fd)
{
    *relay =
        (Relay){.player = player, .fd = fd, .held = g_string_new(NULL), .release_at = G_MAXINT64};
}

static void pass_on(Player *player, const char *bytes, gssize length)
{
    /* Counting stops past the limit, so the count cannot wrap. */
    if ((gssize)g_atomic_pointer_get(&player->stderr_bytes) > STDERR_LIMIT)
        return;

    const gssize room = STDERR_LIMIT - g_atomic_pointer_add(&player->stderr_bytes, length);
    stdfds_write(STDERR_FILENO, bytes, CLAMP(room, 0, length));
    if (room >= 0 && length > room) {
        stdfds_write(STDERR_FILENO, "\n", 1);
        message_warn(WARNING, "'%s' has written 1 MiB to standard error; the rest is dropped",
                     player->name);
    }
}

void relay_release(Relay *relay)
{
    if (!relay->held)
        return;
    pass_on(relay->player, relay->held->str, (gssize)relay->held->len);
    g_string_free(g_steal_pointer(&relay->held), TRUE);
    relay->release_at = G_MAXINT64;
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
    if (relay->held && relay->held->len + length <= MOST_HELD) {
        g_string_append_len(relay->held, chunk, length);
        relay->release_at = MIN(relay->release_at, g_get_monotonic_time() + HOLD_MICROSECONDS);
    } else {
        relay_release(relay);
        pass_on(relay->player, chunk, length);
    }
    return TRUE;
}

char *relay_close(Relay *relay, gboolean releases)
{
    /* No pipe holds more than the limit, so this ends even if a writer has got away. */
    for (gssize size = 0; size < STDERR_LIMIT && relay_read(relay); size += READ_SIZE)
        continue;
    if (relay->fd >= 0)
        close(relay->fd);
    if (releases)
        relay_release(relay);
    return relay->held ? g_string_free(g_steal_pointer(&relay->held), FALSE) : NULL;
}
