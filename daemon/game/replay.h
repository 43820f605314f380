/* A game being played: a plugin's state, and the record of the moves that led to it. Restart,
 * undo, fork, import and reload are all a new replay that follows an old record. */
#pragma once

#include "record.h"

#include "host.h"

typedef struct {
    Host host;
    const GamedGame *game;
    gpointer state;
    Record *record;
    gsize followed; /* bytes of the source's moves that replay_follow() has played */
} Replay;

/* At turn 0 of a match that begins as `source` does, with a record of its own. */
Replay *replay_new(const GamedGame *game, const Record *source, GError **error);
void replay_free(Replay *replay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replay, replay_free)

/* Plays a move as a person typed it. After a plugin-fault the replay is of no more use; after any
 * other failure nothing has changed. */
gboolean replay_move(Replay *replay, const char *move, GError **error);

/* Plays the source's moves up to `turn`, or until the monotonic `deadline`; call it again to go on.
 */
gboolean replay_follow(Replay *replay, const Record *source, guint turn, gint64 deadline,
                       GError **error);

/* Whether the replay ended where the source says it should. */
gboolean replay_check_result(const Replay *replay, const Record *source, GError **error);

/* Appends the legal moves, a line each. */
gboolean replay_list_moves(Replay *replay, GString *moves, GError **error);

/* A match-over error unless the match is being played. */
gboolean replay_check_playing(const Replay *replay, GError **error);

/* Appends the best moves, a line each. Safe on any thread; the replay is of no more use. */
gboolean replay_solve(Replay *replay, double seconds, const gint *cancelled, GString *moves,
                      GamedSolution *solution, GError **error);

gsize replay_footprint(const Replay *replay);
