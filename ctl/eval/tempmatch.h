/* A temporary match that outlasts its daemon: if the connection is lost, the match is made anew on
 * the next one, its moves are played again, and the request is repeated. */
#pragma once

#include "client/client.h"

/* Starts as zero, but for `client`. */
typedef struct {
    Client *client;
    json_t *params; /* of `new` */
    json_t *moves;
    json_t *view;       /* the latest; NULL if the match could not be made */
    char *interruption; /* the first failure that a repeat got over, or NULL */
} TempMatch;

void temp_match_clear(TempMatch *match);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TempMatch, temp_match_clear)

/* `params` are those of `new`, without the seed. */
gboolean temp_match_begin(TempMatch *match, const json_t *params, gint64 seed, GError **error);

gboolean temp_match_move(TempMatch *match, const char *move, GError **error);

/* Any request about the match that changes nothing. `params` may be NULL. */
json_t *temp_match_ask(TempMatch *match, const char *method, const json_t *params, GError **error);

/* Has the daemon forget it. */
void temp_match_end(TempMatch *match);
