/* What came of a match, and of all the matches of one seed.
 *
 * An outcome is a JSON object, so that it can wait in a file. It has the fields of the match's row
 * that are not the same for all of a bot's matches, and these. Any but `seed` may be missing.
 *
 *     course         a digest of all that the bot saw and answered
 *     refusal        the daemon's message about the bot's move
 *     export, saved  the match, and then a digest of the file that it was saved in
 *     unanswered     the bot's process had never answered when it forfeited
 *     unread         it had read nothing, and had not answered or else failed
 *     starved        the user had few processes left when it forfeited
 *     complained     its standard error spoke of a lack of processes
 *     start_failure  why the bot's command could not run
 *     extra_line     the warning about a line too many
 *     interruption   a failure that a repeat got over
 *
 * The last three wait for the row, since they are told with the seed. */
#pragma once

#include "common/jsontext.h"

typedef enum {
    FORFEIT_NONE,
    FORFEIT_ILLEGAL_MOVE,
    FORFEIT_BOT_EXITED,
    FORFEIT_TIMEOUT,
    FORFEIT_MAX_TURNS,
    FORFEITS,
} Forfeit;

/* NULL for FORFEIT_NONE. */
const char *forfeit_name(Forfeit forfeit);

/* Whether a value from a file has the fields that every outcome has. */
gboolean outcome_is_sound(const json_t *outcome);

Forfeit outcome_forfeit(const json_t *outcome);

/* Does nothing if `text` is NULL. */
void outcome_set_text(json_t *outcome, const char *field, const char *text);

/* Outcomes by their seeds, as text, which takes a fraction of the memory. */
GHashTable *outcomes_new(void);

/* Returns whether the seed is new there. */
gboolean outcomes_put(GHashTable *outcomes, const json_t *outcome);

/* Removes the outcome of the seed and returns it, or else NULL. */
json_t *outcomes_take(GHashTable *outcomes, gint64 seed);

/* The matches of one seed. */
typedef struct {
    gint64 seed;
    json_t *best; /* has the solver's figures; or NULL */
    guint n_outcomes;
    json_t *outcomes[]; /* by player */
} Round;

Round *round_new(gint64 seed, guint n_players);
void round_free(Round *round);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Round, round_free)
