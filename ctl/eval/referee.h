/* Has a bot play one match. */
#pragma once

#include "bot.h"

#include "link/client.h"

/* The same for every match of a run. */
typedef struct {
    const char *command;
    const char *bot_format; /* or NULL for JSON */
    double move_timeout;
    gint64 max_turns;
    const json_t *match_params; /* for `new`, without the seed */
    const json_t *solve_params; /* NULL unless best play is wanted */
    const char *save_dir;       /* or NULL */
} Terms;

typedef struct {
    json_t *line; /* seed, status, score, turn, forfeit; and the solver's figures */
    Forfeit forfeit;
    char *refusal; /* why the game refused the bot's move, or NULL */
    char *course;  /* a digest of all that the bot saw and answered */
} Outcome;

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Starts the bot if it is not running, and stops it if it forfeits. */
Outcome *referee_match(const Terms *terms, Client *client, Bot *bot, gint64 seed, GError **error);
