/* The conversation with a bot's process: a line for it, a line from it. */
#pragma once

#include "keeper.h"
#include "outcome.h"
#include "relay.h"

#include "common/linebuffer.h"

/* A job's process. It starts as zero but for `setup`, and may be started and stopped many times.
 * `player` may change while it is stopped. */
typedef struct {
    const Setup *setup;
    Player *player;
    Keeper keeper;
    Relay relay;

    GString *unsent; /* what the pipe had no room for */
    gint64 sent;     /* bytes that went into the pipe */
    LineBuffer answers;
    gboolean has_answered;
    gboolean owes_answer;
    gint64 seed; /* of the last view */

    gboolean is_out_of_step;
    char *suspicion; /* a warning, once the process turns out to read its views */
    char *warning;   /* that it wrote a line too many; for the caller to take */
} Bot;

gboolean bot_is_running(const Bot *bot);

gboolean bot_start(Bot *bot, GError **error);

/* Sends a view and waits for a line. `answer` lasts until the next call. An answer that is too long
 * or has a NUL is an illegal move, and its beginning is given. */
Forfeit bot_ask(Bot *bot, gint64 seed, const GString *view, const char **answer);

/* Sends a view that takes no answer. */
void bot_tell(Bot *bot, const GString *view);

/* Closes its input, gives it a moment to exit, and ends all of its processes. */
void bot_stop(Bot *bot);

/* The same after a forfeit. It adds what it knows of the cause to the match's outcome. */
void bot_dismiss(Bot *bot, Forfeit reason, json_t *outcome);
