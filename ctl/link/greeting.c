#include "greeting.h"

#include "common/failure.h"
#include "common/lock.h"
#include "common/protocol.h"
#include "streams/messages.h"

#include <errno.h>

enum {
    RETRY_MICROSECONDS = 2000,
};

void say_waiting(void)
{
    message_warn(NOTICE, "waiting for a restore, a repair or a backup to end");
}

static gboolean check_protocol(const json_t *status, GError **error)
{
    const gint64 protocol = jsontext_get_integer(status, "protocol");
    const char *version = jsontext_get_string(status, "version");

    if (protocol != PROTOCOL_VERSION)
        return fail(error, FAILURE_PROTOCOL,
                    "the daemon (version %s) speaks protocol %" G_GINT64_FORMAT
                    ", and this gamectl (version " PACKAGE_VERSION ") protocol %d; run `gamectl "
                    "stop`, and the next command starts a matching daemon",
                    version ? version : "unknown", protocol, PROTOCOL_VERSION);
    return TRUE;
}

/* A service manager's socket takes clients while its daemon waits for a restore or a repair. When
 * that is over, the daemon still gets its time to start. */
static gboolean wait_for_answer(const Places *places, Channel *channel, double seconds)
{
    gint64 deadline = deadline_after(seconds);
    gboolean was_held_up = FALSE;

    for (guint naps = 0; !channel_wait(channel, MIN(milliseconds_until(deadline) / 1000.0, 1));) {
        const gboolean is_held_up = lock_is_held_by(places, HOLDER_MAINTENANCE);

        if (is_held_up && naps++ == 0)
            say_waiting();
        if (is_held_up || was_held_up)
            deadline = deadline_after(seconds);
        else if (milliseconds_until(deadline) == 0)
            return FALSE;
        was_held_up = is_held_up;
    }
    return TRUE;
}

static Greeting explain_refusal(const Places *places, int cause, GError **error)
{
    if (channel_found_nobody(cause))
        return GREETING_NOBODY;
    failure_set(error, FAILURE_NO_DAEMON, "cannot connect to %s: %s", places->socket,
                cause == EAGAIN ? "the daemon does not answer" : g_strerror(cause));
    return GREETING_FAILED;
}

Greeting greet(const Places *places, double seconds, Channel **channel, json_t **status,
               GError **error)
{
    const gint64 patience = deadline_after(MIN(seconds, CHANGEOVER_SECONDS));

    do {
        int cause = 0;
        g_autoptr(Channel) opened = channel_open(places, seconds, &cause);

        if (!opened)
            return explain_refusal(places, cause, error);
        channel_send(opened, "status", NULL, NULL);
        if (!wait_for_answer(places, opened, seconds)) {
            channel_explain_silence(seconds, error);
            return GREETING_FAILED;
        }
        if (!opened->input.ended) {
            g_autoptr(json_t) answer = channel_receive(opened, 0, error);

            if (!answer || !check_protocol(answer, error))
                return GREETING_FAILED;
            *channel = g_steal_pointer(&opened);
            *status = g_steal_pointer(&answer);
            return GREETING_ANSWERED;
        }
        /* A daemon that hangs up is on its way out, but a service manager's socket stays. */
        g_usleep(RETRY_MICROSECONDS);
    } while (milliseconds_until(patience) > 0);
    return GREETING_NOBODY;
}
