#include "create.h"

gboolean create_state(Host *host, guint rules, gpointer *state, GError **error)
{
    GError *refusal = NULL;

    *state = host->game->create(host_enter(host, IN_CREATE, NULL), rules, host->map, &refusal);
    return host_leave_with(host, *state, refusal, error);
}
