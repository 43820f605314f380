/* The way to the daemon: it connects when first needed, and starts the daemon if it may. */
#pragma once

#include "channel.h"

typedef struct {
    Places *places; /* client_locate() may change them */
    double timeout; /* seconds */
    gboolean may_start;
    const char *gamed; /* the program to start, or NULL for launch_find_gamed()'s */
    gboolean has_compared_settings;
    gboolean is_other_version; /* the daemon is not of this gamectl's version */
    Channel *channel;          /* NULL until connected, and after the connection is lost */
} Client;

void client_disconnect(Client *client);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Client, client_disconnect)

typedef enum {
    ITS_OWN_DAEMON,
    ANY_DAEMON, /* that is on the socket, whatever its state directory */
} Wanted;

/* For those who work on the state directory itself. It points the places at that of the daemon on
 * the socket, and starts none. `holder` is set to the process that has the lock there, or to 0 if
 * none can be seen. The client is left connected only if it had to ask the daemon. */
gboolean client_locate(Client *client, Wanted wanted, pid_t *holder, GError **error);

gboolean client_connect(Client *client, GError **error);

/* Waits while there is work on the store's files, and says so after a second. Returns whether there
 * was any. */
gboolean client_await_maintenance(const Client *client);

/* Adds the remedy to an error of the daemon's, if it may be that gamed has been upgraded since that
 * daemon started. */
void client_suggest_restart(const Client *client, GError **error);

/* For pipelining: results come in the order of the requests. `params` may be NULL.
 * The timeout ends a wait only if the daemon does not answer a second connection either. */
gboolean client_send(Client *client, const char *method, const json_t *params, GError **error);
json_t *client_receive(Client *client, const char *method, const json_t *params, GError **error);

/* Takes over `params`. */
json_t *client_call(Client *client, const char *method, json_t *params, GError **error);
