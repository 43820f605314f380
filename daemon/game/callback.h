/* Which of a plugin's callbacks is running, so that a crash or a hang can be laid at its door. */
#pragma once

#include <glib.h>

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
    IN_LOAD = 1 << 13,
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
