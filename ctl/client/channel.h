/* JSON-RPC over one connection. It writes while it waits to read, so pipelining cannot deadlock. */
#pragma once

#include "common/jsontext.h"
#include "common/linebuffer.h"
#include "common/places.h"

typedef struct {
    int fd;
    LineBuffer input;
    GString *output;
    gint64 last_id;
} Channel;

/* The errno of a failure goes to `cause`. */
Channel *channel_open(const Places *places, double seconds, int *cause);

void channel_free(Channel *channel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Channel, channel_free)

/* Queues a request; `params` may be NULL. Fails only if it is too large. */
gboolean channel_send(Channel *channel, const char *method, const json_t *params, GError **error);

/* Sends what the socket takes at once. Waiting for a message does so too. */
void channel_flush(Channel *channel);

gboolean channel_has_message(Channel *channel);

/* Waits for a message or the end. FALSE if the time ran out, for which the second is the error. */
gboolean channel_wait(Channel *channel, double seconds);
void channel_explain_silence(double seconds, GError **error);

/* The next message, of any kind. */
json_t *channel_read(Channel *channel, double seconds, GError **error);

/* The next reply's result, or its error. */
json_t *channel_receive(Channel *channel, double seconds, GError **error);

/* The next reply's result with only those fields, if it is at hand and skim.h can read it.
 * Otherwise NULL, and the reply is still the next. */
json_t *channel_skim(Channel *channel, const char *const *keys);

/* The monotonic time in that many seconds, and the milliseconds until such a time, for poll(). */
gint64 deadline_after(double seconds);
int milliseconds_until(gint64 deadline);

/* How long a daemon may be just starting or stopping. */
#define CHANGEOVER_SECONDS 3.0

typedef enum {
    GREETING_ANSWERED, /* the only one that sets `channel` and `status` */
    GREETING_NOBODY,
    GREETING_FAILED, /* the only one that sets `error` */
} Greeting;

/* Tells the user that work on the store's files is being waited for. */
void say_waiting(void);

/* Opens a connection. `status` goes first, and nothing follows until it is answered: it shows the
 * protocol, and that the daemon is not one just dying, so no request is ever sent twice. */
Greeting greet(const Places *places, double seconds, Channel **channel, json_t **status,
               GError **error);
