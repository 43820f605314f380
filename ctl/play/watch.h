/* Hears of what other clients do to the match on the screen, and of the daemon's end. It has a
 * connection of its own, so that no notification is taken for a reply. */
#pragma once

#include "client/client.h"

typedef struct {
    Client client;
    char *match; /* that is being watched, or NULL */
} Watch;

/* It will reach the daemon that `client` does, and leaves warnings about it to `client`. */
void watch_init(Watch *watch, const Client *client);
void watch_clear(Watch *watch);

/* Watches that match from now on, and no other; with NULL, none. */
gboolean watch_follow(Watch *watch, const char *match, GError **error);

/* Readable when there is news; -1 before watch_follow(). */
int watch_fd(const Watch *watch);

/* Takes the news off the descriptor. Returns FALSE, and watches no more, if the daemon has hung up.
 */
gboolean watch_drain(Watch *watch);
