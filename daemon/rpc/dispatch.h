/* JSON-RPC 2.0 for one client: it takes lines, runs their methods, and puts the replies in the
 * outbox, tied to the commit that they depend on. It knows nothing of sockets. */
#pragma once

#include "methods/call.h"

/* `task` is what runs dispatch_step() again for a request that is pending. The call must not move.
 */
void dispatch_open(Call *call, Service *service, Task task);
void dispatch_close(Call *call);

/* Takes a line, when the call has no message. A blank or refused one leaves it with none. */
void dispatch_receive(Call *call, const char *line, gsize length);

/* Works on the message's next request. Returns FALSE if that is pending. */
gboolean dispatch_step(Call *call);

/* The memory that the client costs here. */
gsize dispatch_footprint(const Call *call);
