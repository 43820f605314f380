/* Opening a connection. `status` goes first, and nothing follows until it is answered: it shows the
 * protocol, and that the daemon is not one just dying, so no request is ever sent twice. */
#pragma once

#include "channel.h"

typedef enum {
    GREETING_ANSWERED, /* the only one that sets `channel` and `status` */
    GREETING_NOBODY,
    GREETING_DROPPED, /* it hung up without a word */
    GREETING_FAILED,  /* the only one that sets `error` */
} Greeting;

Greeting greet(const Places *places, double seconds, Channel **channel, json_t **status,
               GError **error);
