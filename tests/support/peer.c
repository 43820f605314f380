#include "peer.h"

#include "cli/fields.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

int connect_to(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);

    g_assert_cmpint(fd, >=, 0);
    g_strlcpy(address.sun_path, path, sizeof address.sun_path);
    g_assert_no_errno(connect(fd, (const struct sockaddr *)&address, sizeof address));
    return fd;
}

Peer *peer_for_fd(int fd)
{
    Peer *peer = g_new0(Peer, 1);

    peer->fd = fd;
    return peer;
}

Peer *peer_new(void)
{
    return peer_for_fd(connect_to("state/socket"));
}

void peer_free(Peer *peer)
{
    close(peer->fd);
    line_buffer_clear(&peer->input);
    g_free(peer);
}

gboolean peer_write(Peer *peer, const char *bytes, gsize length)
{
    alarm(PATIENCE_SECONDS);
    const gssize sent = send(peer->fd, bytes, length, MSG_NOSIGNAL);
    alarm(0);
    return sent == (gssize)length;
}

void peer_send(Peer *peer, const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_string_vprintf(line, format, arguments);
    va_end(arguments);
    g_strdelimit(g_string_append_c(line, '\n')->str, "'", '"');
    g_assert_true(peer_write(peer, line->str, line->len));
}

G_GNUC_PRINTF(3, 0)
static void request(Peer *peer, const char *method, const char *format, va_list arguments)
{
    g_autofree char *params = g_strdup_vprintf(format, arguments);

    peer_send(peer, "{'jsonrpc':'2.0','id':1,'method':'%s','params':%s}", method, params);
}

void peer_request(Peer *peer, const char *method, const char *params, ...)
{
    va_list arguments;

    va_start(arguments, params);
    request(peer, method, params, arguments);
    va_end(arguments);
}

const char *peer_read_line(Peer *peer)
{
    gsize length = 0;

    while (!line_buffer_has_line(&peer->input) && !peer->input.ended) {
        struct pollfd readable = {.fd = peer->fd, .events = POLLIN};

        g_assert_cmpint(poll(&readable, 1, PATIENCE_SECONDS * 1000), ==, 1);
        line_buffer_fill(&peer->input, peer->fd);
    }
    return line_buffer_take(&peer->input, &length);
}

json_t *peer_read(Peer *peer)
{
    const char *line = peer_read_line(peer);
    json_t *message = line ? json_loads(line, 0, NULL) : NULL;

    if (line && !message)
        g_error("not JSON: %s", line);
    return message;
}

json_t *peer_exchange(Peer *peer, const char *method, json_t *params)
{
    g_autoptr(json_t) message =
        json_pack("{ss si ss so}", "jsonrpc", "2.0", "id", 1, "method", method, "params", params);
    g_autoptr(GString) line = g_string_new(NULL);

    g_assert_nonnull(message);
    jsontext_value(line, message);
    g_string_append_c(line, '\n');
    g_assert_true(peer_write(peer, line->str, line->len));
    return peer_read(peer);
}

json_t *peer_call(Peer *peer, const char *method, const char *params, ...)
{
    va_list arguments;

    va_start(arguments, params);
    request(peer, method, params, arguments);
    va_end(arguments);

    g_autoptr(json_t) reply = peer_read(peer);
    if (!json_object_get(reply, "result"))
        g_error("%s %s failed: %s", method, params, reply ? field(reply, "error") : "no reply");
    return json_incref(json_object_get(reply, "result"));
}

const char *error_name(const json_t *reply)
{
    g_assert_nonnull(reply);
    return json_object_get(reply, "error") ? field(reply, "error.data.name") : "none";
}

const char *field(const json_t *value, const char *path)
{
    static GString *texts[8];
    static guint next;
    GString **text = &texts[next++ % G_N_ELEMENTS(texts)];
    g_autoptr(GError) error = NULL;
    const json_t *found = field_find(value, path, &error);

    g_assert_no_error(error);
    *text = *text ? g_string_truncate(*text, 0) : g_string_new(NULL);
    field_append(*text, found);
    return (*text)->str;
}

char *plain_map(int size, int viewport, char fill)
{
    GString *map = g_string_new(NULL);

    g_string_printf(map, "%d %d 1000\n", size, viewport);

    const gsize first = map->len;
    for (int i = 0; i < size * (size + 1); i++)
        g_string_append_c(map, i % (size + 1) == size ? '\n' : fill);
    map->str[first] = 'Z';
    map->str[map->len - 2] = 'X';
    return g_string_free(map, FALSE);
}
