/* Serves every client from the main loop: read, answer, commit, send. */
#pragma once

#include "service.h"

typedef struct Server Server;

Server *server_new(Service *service, GError **error);
void server_free(Server *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Server, server_free)
