/* Who plays in a run, and on what terms. */
#pragma once

#include "baseline.h"

typedef enum {
    PLAYER_COMMAND, /* from --bot */
    PLAYER_FILE,    /* from --bots */
    PLAYER_HINT,    /* :hint, the game's fair player */
    PLAYER_RANDOM,  /* :random */
    PLAYER_PAST,    /* from --baseline; it plays no match */
} PlayerKind;

/* One bot. Each job has a process of its own for it. */
typedef struct {
    PlayerKind kind;
    char *name;
    char *command;      /* for the shell; NULL if it has no process */
    char *path;         /* of its program, or NULL if that is not known */
    Baseline *baseline; /* or NULL */
    char *save_dir;     /* or NULL */
    int log;            /* takes its standard error; or -1 */
    gboolean is_alone;  /* no other bot is played, and none could have been */

    gboolean has_started; /* in some match */
    gboolean is_dropped;  /* it could not start, and plays no further seed */
    gssize stderr_bytes;
} Player;

typedef struct {
    Player *players;
    guint n_players;
    gboolean is_ranked; /* rows name their bots, and the summary is a table */
    guint jobs;
    gboolean has_secret_seeds;
    const char *bot_wrapper; /* or NULL */
    const char *bot_format;  /* or NULL for JSON */
    double start_timeout;    /* seconds, for a process's first answer */
    double move_timeout;
    gboolean sends_end;
    gint64 max_turns;
    const char *save_dir;       /* or NULL */
    const json_t *rules;        /* the game's, as the daemon gives them */
    const json_t *kind;         /* from row_kind() */
    const json_t *match_params; /* for `new`, without the seed */
    const json_t *solve_params; /* NULL unless best play is wanted */
} Terms;
