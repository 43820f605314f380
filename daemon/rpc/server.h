/* Serves every client from the loop. In a pass each reads and answers what it can; at its end the
 * changes are committed, and only then are those replies sent. No socket ever blocks, and the
 * clients together are kept to a limit of memory. */
#pragma once

#include "methods/service.h"

typedef struct Server Server;

/* Listens on the service's socket. */
Server *server_new(Service *service, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
