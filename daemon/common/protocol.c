#include "protocol.h"

#include "failure.h"

const char *const status_names[] = {"playing", "won", "lost", "quit", NULL};

gboolean status_from_name(const char *name, Status *status, GError **error)
{
    for (*status = STATUS_PLAYING; status_names[*status]; ++*status)
        if (g_str_equal(name, status_names[*status]))
            return TRUE;
    return fail(error, FAILURE_USAGE, "'%s' is not a status; use playing, won, lost or quit", name);
}
