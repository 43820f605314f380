/* The daemon's side of a callback: the services that the plugin calls, and a note of which callback
 * is running, so that a crash or a hang can be blamed on it. */
#pragma once

#include "dice.h"
#include "maplines.h"

#include "common/jsontext.h"

/* Bits, so that a host function can name all the callbacks that may use it. */
typedef enum {
    IN_NONE = 0,
    IN_CREATE = 1 << 0,
    IN_APPLY = 1 << 1,
    IN_LIST_MOVES = 1 << 2,
    IN_DESCRIBE = 1 << 3,
    IN_DRAW = 1 << 4,
    IN_GENERATE = 1 << 5,
    IN_SOLVE = 1 << 6,
    IN_HINT = 1 << 7,
    IN_REVEAL = 1 << 8,
    IN_OUTCOME = 1 << 9,
    IN_FOOTPRINT = 1 << 10,
    IN_DESTROY = 1 << 11,
    IN_MOVE_CHANCE = 1 << 12,
    IN_SCENE = 1 << 13,
    IN_MOVE_SCORE = 1 << 14,
    IN_LOAD = 1 << 15,
} Callback;

/* Its name in gamed/game.h, or NULL if it is not one callback. */
const char *callback_name(Callback callback);

/* What this process is doing. A worker shares it with the daemon, which reads it to see that the
 * worker is getting on, and after its death. So the daemon trusts none of it. */
typedef struct {
    volatile guint32 order;    /* the number of the order in hand, counted from 1; or 0 */
    volatile guint32 turn;     /* that its match has reached */
    volatile guint32 callback; /* the last to be entered */
    volatile guint32 calls;    /* how many have been */
    volatile guint32 cause;    /* a Cause, if the worker knew what it was dying of */
} Activity;

/* The process's own, since a crash is. */
Activity *callback_activity(void);
void callback_share_activity(Activity *shared);

/* This comes before every call into a plugin. */
void callback_enter(Callback callback);

typedef struct {
    GamedHost table; /* first, so that the plugin's pointer is one to this */
    const GamedGame *game;
    json_t *options; /* resolved */
    Dice dice;
    GString *messages; /* a line each */

    Callback callback; /* so that a service used from the wrong one is caught */
    const char *fault; /* how the plugin broke the contract in this callback, or NULL */
    GString *out;      /* where offer() writes lines, and the put and add functions JSON */
    guint depth;       /* of open lists and objects */
    guint64 lists;     /* a bit for each of them, innermost lowest: set for a list */
    guint cells_due;   /* of the scene's board */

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
