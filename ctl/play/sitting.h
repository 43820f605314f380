/* One run of `play`. A step returns FALSE when the run is over: with `error` set, or because the
 * player has left. */
#pragma once

#include "frontend.h"

typedef struct {
    Client *client;
    Frontend *frontend;
    json_t *rules;     /* of the game */
    json_t *params;    /* for `new` */
    json_t *view;      /* of the match, or NULL */
    GString *farewell; /* printed once the terminal is back to normal */
} Sitting;

/* Returns the answer without the spaces around it, or NULL. */
char *sitting_ask(Sitting *sitting, Scene scene, GError **error);

/* Takes turns until the match ends. */
gboolean sitting_play_match(Sitting *sitting, GError **error);

/* The one of `choices` (a JSON array of strings) that `typed` is, or else is the start of; NULL
 * if there is none, or more than one. */
const char *sitting_pick(const json_t *choices, const char *typed);
