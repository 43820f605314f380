/* The way to the daemon: it connects when first needed, and starts the daemon if it may. */
#pragma once

#include "channel.h"
#include "managed.h"

typedef struct {
    Places *places; /* client_locate() may change them */
    double timeout; /* seconds */
    gboolean may_start;
    const char *gamed; /* the program to start, or NULL for launch_find_gamed()'s */
    gboolean has_compared_settings;
    Channel *channel; /* NULL until connected, and after the connection is lost */
} Client;

void client_disconnect(Client *client);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Client, client_disconnect)

/* Points the places at a service manager's daemon, if there is one and none was named. For those
 * who work on the state directory itself; client_connect() sees to its own needs. */
gboolean client_locate(Client *client, Purpose purpose, GError **error);

/* Refuses a named socket whose daemon is not that of the named state directory. It is for the same
 * callers, and starts no daemon. */
gboolean client_check_socket(Client *client, GError **error);

gboolean client_connect(Client *client, GError **error);

/* Waits while there is work on the store's files, and says so after a second. Returns whether there
 * was any. */
gboolean client_await_maintenance(const Client *client);

/* For pipelining: results come in the order of the requests. `params` may be NULL.
 * The timeout ends a wait only if the daemon does not answer a second connection either. */
gboolean client_send(Client *client, const char *method, const json_t *params, GError **error);
json_t *client_receive(Client *client, const char *method, const json_t *params, GError **error);

/* Takes over `params`. */
json_t *client_call(Client *client, const char *method, json_t *params, GError **error);
