/* Who plays in a run, and how. */
#pragma once

#include "baseline.h"

enum {
    DEFAULT_BOT_MEMORY = 1024,
};

typedef enum {
    PLAYER_HAND_IN, /* from --bots */
    PLAYER_COMMAND, /* from --bot */
    PLAYER_HINT,    /* :hint, the game's fair player */
    PLAYER_RANDOM,  /* :random */
    PLAYER_SOLVER,  /* for --against-best; its outcomes are the solver's figures */
    PLAYER_PAST,    /* from --baseline; it plays no match */
} PlayerKind;

typedef struct {
    PlayerKind kind;
    char *name;
    char *source;       /* a hand-in's file or folder, or else NULL */
    char *flaw;         /* why a hand-in cannot be run, or NULL */
    GStrv launch;       /* the keeper's arguments; NULL if it has no process */
    char *path;         /* of its program, or NULL if that is not known */
    const char *guess;  /* the name of a folder's program, unless that is bot or bot.* */
    char *checksum;     /* of the files that decide how it plays, or NULL */
    Baseline *baseline; /* or NULL */
    char *save_dir;     /* or NULL */

    GHashTable *outcomes; /* those that have yet to be reported */
    gboolean has_answered;
    guint silences;      /* timeouts before it had ever answered */
    gboolean is_put_off; /* the rest of its matches wait for the next pass */
    gboolean is_dropped; /* it could not start, and is left out of the run */
    gssize stderr_bytes;
} Player;

typedef struct {
    Player *players;
    guint n_players;
    Player *solver; /* follows the players and is not counted; NULL unless best play is wanted */
    gboolean has_hand_ins;
    gboolean is_lone;   /* one --bot is all that plays */
    gboolean is_ranked; /* the summary is a table */
    guint jobs;
    const char *bot_wrapper; /* or NULL */
    GStrv room;       /* the keeper's arguments from MIB on; NULL unless hand-ins have a room */
    guint bot_memory; /* MiB */
    GPtrArray *bot_allows;
    const char *bot_format; /* or NULL for JSON */
    double start_timeout;   /* seconds, for a process's first answer */
    double move_timeout;
    double solve_time;
    gboolean sends_end;
    gint64 max_turns;
    const char *save_dir;       /* or NULL */
    const json_t *rules;        /* the game's, as the daemon gives them */
    const json_t *kind;         /* from row_kind() */
    const json_t *match_params; /* for `new`, without the seed */
} Setup;
