/* Playing temporary matches over the socket, at random or by the hints. */
#pragma once

#include "peer.h"

Peer *start(void);

/* Makes a temporary match anew, and returns its view. `params` is taken over. */
json_t *begin(Peer *peer, const char *name, const char *game, json_t *params);

void play(Peer *peer, json_t **view, const char *move);
gboolean has_status(const json_t *view, const char *status);
const char *random_move(GRand *random, const json_t *view);

json_t *ask_hint(Peer *peer, const json_t *view);
double chance_of(const json_t *hint);

/* Plays hints to the end, which must come within `most_moves`. Returns the first one's chance. */
double follow_hints(Peer *peer, json_t **view, int most_moves);

/* Its first page. */
json_t *ask_review(Peer *peer, const json_t *view);

/* A member that must be a number. */
double number_in(const json_t *object, const char *key);
