#include "channel.h"

#include "skim.h"

#include "common/failure.h"
#include "common/lock.h"
#include "common/protocol.h"
#include "common/text.h"
#include "streams/messages.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    RETRY_MICROSECONDS = 2000,
};

gint64 deadline_after(double seconds)
{
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

int milliseconds_until(gint64 deadline)
{
    const gint64 left = (deadline - g_get_monotonic_time() + 999) / 1000;

    return (int)CLAMP(left, 0, G_MAXINT);
}

Channel *channel_open(const Places *places, double seconds, int *cause)
{
    /* connect() waits when a paused daemon's queue is full, and goes by this. */
    const gint64 microseconds = 1 + (gint64)(seconds * G_USEC_PER_SEC);
    const struct timeval patience = {.tv_sec = microseconds / G_USEC_PER_SEC,
                                     .tv_usec = microseconds % G_USEC_PER_SEC};
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) != 0 ||
        connect(fd, (const struct sockaddr *)&places->address, sizeof places->address) != 0) {
        *cause = errno;
        if (fd >= 0)
            close(fd);
        return NULL;
    }

    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.fd = fd, .output = g_string_new(NULL)};
    return channel;
}

void channel_free(Channel *channel)
{
    close(channel->fd);
    line_buffer_clear(&channel->input);
    g_string_free(channel->output, TRUE);
    g_free(channel);
}

gboolean channel_send(Channel *channel, const char *method, const json_t *params, GError **error)
{
    GString *out = channel->output;
    const gsize start = out->len;

    jsontext_literal(out, "{\"jsonrpc\":\"2.0\",\"id\":");
    text_append_number(out, ++channel->last_id);
    jsontext_literal(out, ",\"method\":");
    jsontext_string(out, method);
    if (params) {
        jsontext_literal(out, ",\"params\":");
        jsontext_value(out, params);
    }
    jsontext_literal(out, "}\n");
    if (out->len - start > REQUEST_LIMIT) {
        g_string_truncate(out, start);
        return fail(error, FAILURE_LIMIT, "the request is over the limit of 8 MiB");
    }
    return TRUE;
}

/* A failure is left for reading to find, since the daemon may have said why it hung up. */
void channel_flush(Channel *channel)
{
    GString *out = channel->output;

    if (out->len == 0)
        return;

    const gssize sent = send(channel->fd, out->str, out->len, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0 || (errno != EAGAIN && errno != EINTR))
        g_string_erase(out, 0, sent);
}

gboolean channel_has_message(Channel *channel)
{
    return line_buffer_has_line(&channel->input);
}

gboolean channel_wait(Channel *channel, double seconds)
{
    const gint64 deadline = deadline_after(seconds);

    while (!channel_has_message(channel) && !channel->input.ended) {
        channel_flush(channel);

        struct pollfd fd = {.fd = channel->fd,
                            .events = channel->output->len ? POLLIN | POLLOUT : POLLIN};
        if (poll(&fd, 1, milliseconds_until(deadline)) == 0 && milliseconds_until(deadline) == 0)
            return FALSE;
        if (fd.revents & ~POLLOUT)
            line_buffer_fill(&channel->input, channel->fd);
    }
    return TRUE;
}

void channel_explain_silence(double seconds, GError **error)
{
    failure_set(
        error, FAILURE_NO_DAEMON,
        "the daemon gave no answer in %g seconds; is it paused? --timeout waits longer, and "
        "`gamectl stop --force` ends it",
        seconds);
}

json_t *channel_read(Channel *channel, double seconds, GError **error)
{
    gsize length = 0;

    if (!channel_wait(channel, seconds)) {
        channel_explain_silence(seconds, error);
        return NULL;
    }

    const char *line = line_buffer_take(&channel->input, &length);
    json_t *message = line ? json_loadb(line, length, 0, NULL) : NULL;
    if (!message && channel->input.ended)
        failure_set(error, FAILURE_NO_DAEMON,
                    "the connection to the daemon was lost; whatever it answered is stored, and "
                    "gamed.log in the state directory may say more");
    else if (!message)
        failure_set(error, FAILURE_NO_DAEMON, "what answers on the socket is not gamed");
    return message;
}

static void read_refusal(GError *failure, const json_t *data)
{
    const char *reason = jsontext_get_string(data, "reason");
    const json_t *moves = json_object_get(data, "moves");
    g_autoptr(GString) lines = g_string_new(NULL);

    for (gsize i = 0; i < json_array_size(moves); i++)
        if (json_is_string(json_array_get(moves, i)))
            text_append_line(lines, json_string_value(json_array_get(moves, i)));
    if (reason)
        failure_set_refusal(failure, reason, lines->str);
}

json_t *channel_receive(Channel *channel, double seconds, GError **error)
{
    g_autoptr(json_t) reply = channel_read(channel, seconds, error);
    json_t *result = json_object_get(reply, "result");

    if (!reply || result)
        return json_incref(result);

    const json_t *details = json_object_get(reply, "error");
    const json_t *data = json_object_get(details, "data");
    const char *message = jsontext_get_string(details, "message");
    GError *failure =
        g_error_new_literal(FAILURE, failure_from_name(jsontext_get_string(data, "name")),
                            message ? message : "the daemon's reply makes no sense");
    failure_set_line(failure, jsontext_get_integer(data, "line"));
    read_refusal(failure, data);
    g_propagate_error(error, failure);
    return NULL;
}

json_t *channel_skim(Channel *channel, const char *const *keys)
{
    gsize length = 0;
    /* After the end, the line may be one that was cut short. */
    const char *line = channel->input.ended ? NULL : line_buffer_peek(&channel->input, &length);
    json_t *result = line ? skim_result(line, length, keys) : NULL;

    if (result)
        line_buffer_take(&channel->input, &length);
    return result;
}

/* Greeting */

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
        const gboolean is_held_up = lock_is_for_maintenance(places);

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
    if (cause == ENOENT || cause == ECONNREFUSED || cause == ENOTDIR)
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
