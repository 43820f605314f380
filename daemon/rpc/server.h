/* Serves every client from the main loop. Each pass reads, answers, commits, and only then sends.
 */
#pragma once

#include "dispatcher.h"
#include "poller.h"

#include "common/places.h"

typedef struct Server Server;

Server *server_new(Poller *poller, const Places *places, Dispatcher dispatcher, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
