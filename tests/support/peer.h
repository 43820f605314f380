/* A plain client of the socket, or a reader of a pipe. In the JSON given to it, ' stands for ". */
#pragma once

#include "sandbox.h"

#include "common/linebuffer.h"

typedef struct {
    int fd;
    LineBuffer input;
} Peer;

int connect_to(const char *path);

/* To the sandbox's daemon, which must be running. */
Peer *peer_new(void);
Peer *peer_for_fd(int fd);
void peer_free(Peer *peer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Peer, peer_free)

/* Returns whether all of it was sent. */
gboolean peer_write(Peer *peer, const char *bytes, gsize length);

/* Sends a line. */
void peer_send(Peer *peer, const char *format, ...) G_GNUC_PRINTF(2, 3);
void peer_request(Peer *peer, const char *method, const char *params, ...) G_GNUC_PRINTF(3, 4);

/* NULL at the end. A line lasts until the next is read. */
const char *peer_read_line(Peer *peer);
json_t *peer_read(Peer *peer);

/* The whole reply to a request; `params` is taken over. */
json_t *peer_exchange(Peer *peer, const char *method, json_t *params);

/* The result, of a request that must succeed. */
json_t *peer_call(Peer *peer, const char *method, const char *params, ...) G_GNUC_PRINTF(3, 4);
#define peer_do(...) json_decref(peer_call(__VA_ARGS__))

/* The name of a reply's error, or "none". */
const char *error_name(const json_t *reply);

/* A field as a template shows it. It lasts for the next few calls. */
const char *field(const json_t *value, const char *path);

/* An Oregon map that is all `fill`, from the start at the bottom right to the end at the top left.
 */
char *plain_map(int size, int viewport, char fill);
