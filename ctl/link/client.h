/* The way to the daemon: it connects when first needed, and starts the daemon if it may. */
#pragma once

#include "channel.h"

typedef struct {
    const Places *places;
    double timeout; /* seconds */
    gboolean may_start;
    Channel *channel; /* NULL until connected, and after the connection is lost */
} Client;

void client_disconnect(Client *client);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Client, client_disconnect)

gboolean client_connect(Client *client, GError **error);

/* For pipelining: results come in the order of the requests. `params` may be NULL. */
gboolean client_send(Client *client, const char *method, const json_t *params, GError **error);
json_t *client_receive(Client *client, const char *method, const json_t *params, GError **error);

/* Takes over `params`. */
json_t *client_call(Client *client, const char *method, json_t *params, GError **error);
