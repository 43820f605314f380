/* Opening a connection. `status` goes first, and nothing follows until it is answered: it shows the
 * protocol, and that the daemon is not one just dying, so no request is ever sent twice. */
#pragma once

#include "channel.h"

/* How long a daemon may be just starting or stopping. */
#define CHANGEOVER_SECONDS 3.0

typedef enum {
    GREETING_ANSWERED, /* the only one that sets `channel` and `status` */
    GREETING_NOBODY,
    GREETING_FAILED, /* the only one that sets `error` */
} Greeting;

/* Tells the user that work on the store's files is being waited for. */
void say_waiting(void);

Greeting greet(const Places *places, double seconds, Channel **channel, json_t **status,
               GError **error);
