#include "load.h"

#include "../support/peer.h"

#include <sys/epoll.h>
#include <unistd.h>

typedef struct {
    int fd;
    GString *bursts[2];
    guint sent;
    guint awaited;
} LoadClient;

static void send_burst(const Load *load, LoadClient *client)
{
    const GString *burst = client->bursts[client->sent % 2];

    g_assert_cmpint(write(client->fd, burst->str, burst->len), ==, burst->len);
    client->sent += load->depth;
    client->awaited = load->depth;
}

/* Returns whether the client has finished. */
static gboolean take_replies(const Load *load, LoadClient *client)
{
    char bytes[64 * 1024];
    const gssize length = read(client->fd, bytes, sizeof bytes);

    g_assert_cmpint(length, >, 0);
    for (const char *c = bytes; (c = memchr(c, '\n', bytes + length - c)) != NULL; c++)
        client->awaited--;
    if (client->awaited == 0 && client->sent < load->requests)
        send_burst(load, client);
    return client->awaited == 0;
}

static void open_client(const Load *load, guint number, LoadClient *client)
{
    client->fd = connect_to(load->socket);
    for (guint parity = 0; parity < 2; parity++) {
        client->bursts[parity] = g_string_new(NULL);
        for (guint i = 0; i < load->depth; i++) {
            g_autofree char *request = load->request(number, (parity + i) % 2 == 1);

            g_string_append(client->bursts[parity], request);
        }
    }
}

double load_run(const Load *load)
{
    g_autofree LoadClient *clients = g_new0(LoadClient, load->clients);
    const int epoll_fd = epoll_create1(EPOLL_CLOEXEC);
    struct epoll_event events[64];

    for (guint i = 0; i < load->clients; i++) {
        open_client(load, i, &clients[i]);
        epoll_ctl(epoll_fd, EPOLL_CTL_ADD, clients[i].fd,
                  &(struct epoll_event){.events = EPOLLIN, .data.ptr = &clients[i]});
    }

    const gint64 start = g_get_monotonic_time();
    for (guint i = 0; i < load->clients; i++)
        send_burst(load, &clients[i]);
    for (guint finished = 0; finished < load->clients;)
        for (int i = epoll_wait(epoll_fd, events, G_N_ELEMENTS(events), -1); i-- > 0;)
            finished += take_replies(load, events[i].data.ptr);

    const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    for (guint i = 0; i < load->clients; i++) {
        close(clients[i].fd);
        g_string_free(clients[i].bursts[0], TRUE);
        g_string_free(clients[i].bursts[1], TRUE);
    }
    close(epoll_fd);
    return load->clients * load->requests / seconds;
}
