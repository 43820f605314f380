/* The daemon's side of GamedHost: the services that one match's plugin calls. */
#pragma once

#include "callback.h"
#include "dice.h"
#include "maplines.h"

#include "common/jsontext.h"

typedef struct {
    GamedHost table; /* first, so that the plugin's pointer is one to this */
    const GamedGame *game;
    json_t *options; /* resolved */
    Dice dice;
    GString *messages; /* a line each */

    Callback callback; /* so that a service used from the wrong one is caught */
    const char *fault; /* how the plugin broke the contract in this callback, or NULL */
    GString *out;      /* where offer() writes lines and the put functions write JSON */
    guint depth;       /* of open lists and objects */
    guint64 lists;     /* a bit for each of them, innermost lowest: set for a list */

    const char *map;
    MapLines *lines;     /* during create() */
    gboolean read_lines; /* the game reads its map by lines, */
    GamedIsData is_data; /* with this test for titles */
    gboolean is_tidied;  /* it accepted the map only after map_tidy() */

    gint64 deadline; /* monotonic */
} Host;

/* Takes over `options`. */
void host_init(Host *host, const GamedGame *game, json_t *options, Dice dice);
void host_clear(Host *host);

/* These bracket every callback. `out` may be NULL if the callback writes nothing. */
const GamedHost *host_enter(Host *host, Callback callback, GString *out);
gboolean host_leave(Host *host, GError **error);

/* host_leave() for a callback that returns NULL and sets `refusal` (taken over) when it fails. */
gboolean host_leave_with(Host *host, gconstpointer result, GError *refusal, GError **error);

/* Sets a plugin-fault error and returns FALSE. */
gboolean host_fault(const GamedGame *game, const char *fault, GError **error);

gboolean host_is_valid_move(const char *move);

/* The map for a seed and resolved options. */
char *host_generate(const GamedGame *game, guint64 seed, const json_t *options, GError **error);
