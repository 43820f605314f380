/* Who plays in a run, and on what terms. */
#pragma once

#include "common/jsontext.h"

typedef enum {
    PLAYER_COMMAND,
    PLAYER_HINT,   /* :hint, the game's fair player */
    PLAYER_RANDOM, /* :random */
} PlayerKind;

/* One --bot. */
typedef struct {
    const char *name; /* as it was given: the command, unless it is built in */
    PlayerKind kind;
    gboolean has_started; /* in some match */
    gboolean is_dropped;  /* it could not start, and plays no further seed */
    gssize stderr_bytes;  /* atomic, since each job has a process of its own for the bot */
} Player;

typedef struct {
    Player *players;
    guint n_players;
    guint jobs;
    const char *bot_format; /* or NULL for JSON */
    double start_timeout;   /* seconds, for a process's first answer */
    double move_timeout;
    gboolean sends_end;
    gint64 max_turns;
    const json_t *match_params; /* for `new`, without the seed */
    const json_t *solve_params; /* NULL unless best play is wanted */
    const char *save_dir;       /* or NULL */
} Terms;
